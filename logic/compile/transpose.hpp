// Turns 32 numbers into 32 words that each hold one bit of them all, and back: the way into and out
// of bit-parallel simulation. Device code may include this header.
//
// A square of 32 x 32 bits is transposed in five rounds. Each swaps the blocks that lie across the
// diagonal from each other, at distances of 1, 2, 4, 8 and 16. A word may be a vector of 32-bit
// lanes, each of which is then a square of its own.
#pragma once

#include <array>
#include <cstdint>

namespace axfp::logic {

/// The side of the square.
inline constexpr int slice_bits = 32;

/// The bits whose position has the bit `distance` clear: 0x0000FFFF for 16, 0x55555555 for 1.
constexpr std::uint32_t lower_blocks(int distance) { return ~0U / ((1U << distance) + 1); }

/// Some rounds of `transpose` on 2^rounds rows that lie `stride` apart, few enough for registers.
template <int rounds, int stride, class Word>
constexpr void swap_blocks(const Word* from, Word* to) {
  constexpr int count = 1 << rounds;
  std::array<Word, count> rows;
  for (int k = 0; k < count; ++k) rows[k] = from[k * stride];
  for (int round = 0; round < rounds; ++round) {
    for (int pair = 0; pair < count / 2; ++pair) {
      const int lower = pair + (pair >> round << round);
      const int upper = lower + (1 << round);
      const int distance = stride << round;
      const Word differences = ((rows[lower] >> distance) ^ rows[upper]) & lower_blocks(distance);
      rows[upper] ^= differences;
      rows[lower] ^= differences << distance;
    }
  }
  for (int k = 0; k < count; ++k) to[k * stride] = rows[k];
}

/// Bit k of row r becomes bit r of row k. The rows may be the same in both.
template <class Word>
constexpr void transpose(const Word* from, Word* to) {
  for (int row = 0; row < 8; ++row) swap_blocks<2, 8>(from + row, to + row);
  for (int row = 0; row < slice_bits; row += 8) swap_blocks<3, 1>(to + row, to + row);
}

}  // namespace axfp::logic
