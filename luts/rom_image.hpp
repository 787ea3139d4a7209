#pragma once

#include <string>

#include "axfp/table.hpp"

namespace axfp {

/// Whether every entry is a carry and M fraction bits, so that the RTL's narrower ROM will do.
bool fits_carry_rom(const Table& table);

/// The $readmemh text for the narrower ROM if it will do, else for the ROM of whole products.
std::string rom_image(const Table& table);

}  // namespace axfp
