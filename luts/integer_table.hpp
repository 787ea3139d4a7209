// The kinds of table that hold every product of an integer multiplier: TFApprox's, and NumPy's.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "luts/multiplier.hpp"

namespace axfp {

inline constexpr std::size_t tfapprox_bytes = 131072;

struct IntegerTable {
  SharedMultiplier multiplier;
  /// How it was read, where that is not plain, and what its products look like.
  std::vector<std::string> notices;
};

bool is_integer_table(std::string_view bytes);

/// A signed table has x in row x mod 2^n, or else, if its products say so, in row x + 2^(n - 1).
/// An array whose negative entries fit a signed table needs no `is_signed`. `name` is for the
/// notices. Throws InputError.
IntegerTable parse_integer_table(std::string_view bytes, const std::string& name, bool is_signed);

/// Of an 8 x 8 multiplier.
std::string to_tfapprox(const IntegerMultiplier& multiplier);
/// As int32, at [x, y].
std::string to_integer_npy(const IntegerMultiplier& multiplier);

}  // namespace axfp
