#include "design/normaliser.hpp"

#include "design/core_traits.hpp"
#include "design/user_core.hpp"
#include "luts/rom_image.hpp"

namespace axfp {

std::optional<int> rtl_leading_zeros(const Design& design) {
  if (has_verilog_core(design)) return design.user_core->most_leading_zeros;
  if (!reads_rom(design) || fits_carry_rom(*design.core.table())) return std::nullopt;
  return most_leading_zeros(*design.core.table());
}

}  // namespace axfp
