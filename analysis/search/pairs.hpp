// The pairs of significands on which a search evaluates cores.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/search/block.hpp"

namespace axfp::search {

struct Pair {
  /// The fraction bits that the core sees.
  std::uint16_t i = 0;
  std::uint16_t j = 0;
  /// The reciprocal of the operands' product before the core truncates them, as pair_error takes
  /// it.
  std::uint32_t reciprocal = 0;
};

/// x and y are in [1, 2).
Pair pair_of(double x, double y, int mant);

/// The values of a core's first nodes on these pairs, as a row of blocks for each: the constant 0,
/// then i's bits and j's.
std::vector<Block> input_rows(std::span<const Pair> pairs, int mant);

class PairList {
 public:
  /// So that the sum of squared errors fits 64 bits.
  static constexpr std::size_t max_counted = std::size_t{1} << 20;

  /// Every (i, j) that is not among `counted` is added. Its error does not count, but its product
  /// must not be below 1 either.
  PairList(std::vector<Pair> counted, int mant);

  int mant() const { return mant_; }
  std::size_t counted() const { return counted_; }
  /// Padded to whole blocks.
  const std::vector<Pair>& all() const { return pairs_; }
  std::size_t blocks() const { return pairs_.size() / Block::pairs; }
  const std::vector<Block>& inputs() const { return inputs_; }
  const std::vector<std::uint32_t>& reciprocals() const { return reciprocals_; }

 private:
  int mant_;
  std::size_t counted_;
  std::vector<Pair> pairs_;
  std::vector<Block> inputs_;
  std::vector<std::uint32_t> reciprocals_;
};

/// Every pair of significands. With over 10 fraction bits, every pair of the top 10, each with
/// low bits of its own.
PairList uniform_pairs(int fraction_bits, int mant);

}  // namespace axfp::search
