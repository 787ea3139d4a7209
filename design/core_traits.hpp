// What code outside the model, the RTL and the golden reference knows of each core: its code in the
// RTL, and the shape of its products.
#pragma once

#include <algorithm>
#include <bit>
#include <optional>
#include <stdexcept>

#include "axfp/core.hpp"

namespace axfp {

/// How a core gets from two significands, cut to M fraction bits, to their product.
enum class ProductMethod {
  /// It multiplies them, and keeps every bit.
  multiplies,
  /// It adds their piecewise-linear logarithms and a constant. The constant is the logarithm of the
  /// core's product of 1 and 1.
  adds_logarithms,
  other,
};

struct CoreTraits {
  /// The value of the RTL's Core parameter. These are public, so they never change.
  int rtl_code = 0;

  ProductMethod method = ProductMethod::other;
  /// Whether it first sets the last of each operand's M bits.
  bool sets_last_bit = false;

  // These last four describe the shape of its products, from which coverage works out the bins that
  // a core can reach. `is_double_width` means that products have 2 M fraction bits, not M.
  bool is_double_width = false;
  bool is_always_odd = false;
  /// From this M on, only products below 1.5 times a power of two end in a one. 0 for never.
  int large_are_even_from = 0;
  /// Products lie below 2^(max_scale + 1).
  int max_scale = 1;
};

/// The RTL's Core parameter for a table with whole products, and for a user's core in Verilog.
inline constexpr int product_table_rtl_code = 7;
inline constexpr int user_core_rtl_code = 8;

constexpr CoreTraits traits_of(CoreKind kind) {
  switch (kind) {
    case CoreKind::exact:
      return {.rtl_code = 0, .method = ProductMethod::multiplies, .is_double_width = true};
    case CoreKind::acc: return {.rtl_code = 1};
    case CoreKind::drum:
      return {.rtl_code = 2,
              .method = ProductMethod::multiplies,
              .sets_last_bit = true,
              .is_double_width = true,
              .is_always_odd = true};
    case CoreKind::mitchell: return {.rtl_code = 3, .method = ProductMethod::adds_logarithms};
    case CoreKind::mbm: return {.rtl_code = 4, .sets_last_bit = true, .large_are_even_from = 8};
    case CoreKind::lmul:
      return {.rtl_code = 5, .method = ProductMethod::adds_logarithms, .max_scale = 2};
    case CoreKind::table: return {.rtl_code = 6};
    case CoreKind::wide: return {.rtl_code = user_core_rtl_code, .is_double_width = true};
  }
  throw std::invalid_argument{"there is no such core"};
}

/// The least z for which no product is below 2^-z. Empty if some product is zero.
inline std::optional<int> most_leading_zeros(const Table& table) {
  const std::uint32_t least = *std::min_element(table.products().begin(), table.products().end());
  if (least == 0) return std::nullopt;
  return std::max(0, 2 * table.mant() + 1 - static_cast<int>(std::bit_width(least)));
}

}  // namespace axfp
