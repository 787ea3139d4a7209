// Faults that show in how a design is wired, whatever its inputs. Each function gives an empty text
// if there is none.
#pragma once

#include <string>

#include "import/rtl/wrapper.hpp"

namespace axfp::frontend {

/// A register that one process assigns with =, and another reads on the same edge. The reader gets
/// the old value or the new one, as the simulator happens to order the two.
std::string find_race(const Circuit& circuit);

/// A reset that reaches none of the registers behind out_valid. A short pipeline would drain while
/// the reset lasts, and so seem to obey it.
std::string find_idle_reset(const Circuit& circuit, const Wrapper& wrapper);

}  // namespace axfp::frontend
