// How operations reach a netlist and results leave it, alike on host and device.
//
// A netlist works on planes. A plane is one signal of many operations: a 32-bit word in each of L
// lanes (SIMD lanes, or the threads of a warp). Bit k of lane l belongs to operation k L + l of a
// tile of 32 L. Transposing 32 planes, lane by lane, then gives the tile's results in order.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "axfp/result.hpp"
#include "engine/stimulus.hpp"

namespace axfp {

inline constexpr int slice_bits = 32;

/// A netlist's inputs are a, b, the direction and ftz, and its outputs the result and the flags,
/// each from its lowest bit up.
struct SliceLayout {
  static constexpr int mode_bits = 3;
  static constexpr int flag_bits = 5;
  static constexpr int max_inputs = 2 * 64 + mode_bits;
  static constexpr int max_words = 3;
  /// A result of up to this many bits shares one word with its flags.
  static constexpr int narrow_bits = slice_bits - flag_bits;

  int operands = 0;
  int operand_bits = 0;
  int result_bits = 0;

  constexpr int first_mode_input() const { return operands * operand_bits; }
  constexpr int inputs() const { return first_mode_input() + mode_bits; }
  constexpr int outputs() const { return result_bits + flag_bits; }
  /// How many words a transposed result takes.
  constexpr int words() const { return result_bits <= narrow_bits ? 1 : result_bits <= 32 ? 2 : 3; }

  /// Where an output stands in those words.
  constexpr int place_of(int output) const {
    if (output < result_bits) return output;
    return output - result_bits + (words() == 1 ? narrow_bits : (words() - 1) * slice_bits);
  }

  /// `first` points at a result's first word, and the others follow `stride` apart.
  constexpr Result result_at(const std::uint32_t* first, std::uint64_t stride) const {
    const std::uint32_t low = *first;
    if (words() == 1) {
      return {low & ((1U << narrow_bits) - 1), static_cast<std::uint8_t>(low >> narrow_bits)};
    }
    if (words() == 2) return {low, static_cast<std::uint8_t>(first[stride])};
    return {low | std::uint64_t{first[stride]} << 32, static_cast<std::uint8_t>(first[2 * stride])};
  }

  /// Up to 32 inputs that come from one word of an operation.
  struct Group {
    int first_input;
    int inputs;
    int field;
    int shift;

    constexpr std::uint32_t of(const Operation& operation) const {
      if (field < 0) return mode_index(operation.mode);
      return static_cast<std::uint32_t>((field == 0 ? operation.a : operation.b) >> shift);
    }
  };

  template <class Visit>
  constexpr void for_each_group(Visit visit) const {
    for (int field = 0; field < operands; ++field) {
      for (int shift = 0; shift < operand_bits; shift += slice_bits) {
        visit(Group{field * operand_bits + shift, std::min(operand_bits - shift, +slice_bits),
                    field, shift});
      }
    }
    visit(Group{first_mode_input(), mode_bits, -1, 0});
  }
};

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
      const int low = pair + (pair >> round << round);
      const int high = low + (1 << round);
      const int distance = stride << round;
      const Word differences = ((rows[low] >> distance) ^ rows[high]) & lower_blocks(distance);
      rows[high] ^= differences;
      rows[low] ^= differences << distance;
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

/// Counting through a space needs no transposition. In a tile that starts at a multiple of its
/// size, an operand's plane is that bit of the lane's first operation, repeated, XOR a pattern that
/// is the same in every lane and tile. The mode's planes are their patterns alone.
using CountingPatterns = std::array<std::uint32_t, SliceLayout::max_inputs>;

constexpr CountingPatterns counting_patterns(SliceLayout layout, Space space, Mode mode,
                                             std::uint64_t lanes) {
  CountingPatterns patterns{};
  layout.for_each_group([&](SliceLayout::Group group) {
    std::array<std::uint32_t, slice_bits> rows{};
    for (int k = 0; k < slice_bits; ++k) {
      rows[k] = group.of({space.a(k * lanes) ^ space.a(0), space.b(k * lanes) ^ space.b(0), mode});
    }
    transpose(rows.data(), rows.data());
    std::copy_n(rows.begin(), group.inputs, patterns.begin() + group.first_input);
  });
  return patterns;
}

}  // namespace axfp
