// The cores that annealing starts from. It changes a few gates at a time, so it keeps much of a
// seed's structure, and different families lead to different cores.
#pragma once

#include <cstdint>

#include "luts/gate_core.hpp"

namespace axfp::search {

enum class Family : std::uint8_t {
  /// The partial products, without the low columns.
  pruned,
  /// Linear in y on each piece of x: radix-4 digits of x pick multiples of y, from -2 to 2.
  booth,
  /// Like `booth`, with digits from -1 to 2. These need a carry between digits, but fewer gates in
  /// each row.
  carried_digits,
  /// Mitchell's sum of fractions, with a correction.
  logarithmic
};
inline constexpr int family_count = 4;

struct Recipe {
  Family family = Family::pruned;
  /// How many columns of fraction bits are summed, in quarters of a column. The lowest column keeps
  /// that share of its bits.
  int quarter_places = 0;
  /// Added to the sum, in Q2.14, to make up for what is left out.
  std::int32_t correction = 0;
  bool has_prefix_adder = false;
  bool is_clamped = false;
  /// Seeds the random choices, such as which bits of the lowest column stay.
  std::uint64_t variant = 0;
};

/// The precision at which `pruned` leaves out nothing that a product can hold.
int max_quarter_places(int mant);

GateCore make_seed(const Recipe& recipe, int mant);

}  // namespace axfp::search
