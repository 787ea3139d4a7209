// A table as the contents of the RTL's ROM.
#pragma once

#include <string>

#include "axfp/table.hpp"

namespace axfp {

/// Whether every entry is a carry and M fraction bits, so that the RTL's narrower ROM will do.
bool fits_carry_rom(const Table& table);

/// The $readmemh text: of carries and fractions if fits_carry_rom(), and otherwise of whole
/// products.
std::string rom_image(const Table& table);

}  // namespace axfp
