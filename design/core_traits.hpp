#pragma once

#include <algorithm>
#include <bit>
#include <optional>
#include <stdexcept>

#include "axfp/core.hpp"

namespace axfp {

/// What the rest must know of a core, besides its arithmetic.
struct CoreTraits {
  /// The value of the RTL's Core parameter. These are public, so they never change.
  int rtl_code = 0;

  // The shape of its products, from which coverage works out the bins that a wide one can reach.
  /// They have 2 M fraction bits, not M.
  bool is_double_width = false;
  bool is_always_odd = false;
  /// From this M on, only those below 1.5 times a power of two end in a one. 0 for never.
  int large_are_even_from = 0;
  /// They lie below 2^(max_scale + 1).
  int max_scale = 1;
};

/// For a table with whole products, and for a core in Verilog of any width.
inline constexpr int product_table_rtl_code = 7;
inline constexpr int user_core_rtl_code = 8;

constexpr CoreTraits traits_of(CoreKind kind) {
  switch (kind) {
    case CoreKind::exact: return {.rtl_code = 0, .is_double_width = true};
    case CoreKind::acc: return {.rtl_code = 1};
    case CoreKind::drum: return {.rtl_code = 2, .is_double_width = true, .is_always_odd = true};
    case CoreKind::mitchell: return {.rtl_code = 3};
    case CoreKind::mbm: return {.rtl_code = 4, .large_are_even_from = 8};
    case CoreKind::lmul: return {.rtl_code = 5, .max_scale = 2};
    case CoreKind::table: return {.rtl_code = 6};
    case CoreKind::wide: return {.rtl_code = user_core_rtl_code, .is_double_width = true};
  }
  throw std::invalid_argument{"there is no such core"};
}

/// The least z for which no product is below 2^-z. Nothing if one is zero.
inline std::optional<int> most_leading_zeros(const Table& table) {
  const std::uint32_t least = *std::min_element(table.products().begin(), table.products().end());
  if (least == 0) return std::nullopt;
  return std::max(0, 2 * table.mant() + 1 - static_cast<int>(std::bit_width(least)));
}

}  // namespace axfp
