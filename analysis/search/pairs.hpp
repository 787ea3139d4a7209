// The pairs of significands on which a search evaluates cores.
#pragma once

#include <cstdint>
#include <optional>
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

/// The pair for two significands in [1, 2).
Pair pair_of(double x, double y, int mant);

/// The values of a core's first nodes on these pairs, as a row of blocks for each: the constant 0,
/// then i's bits and j's.
std::vector<Block> input_rows(std::span<const Pair> pairs, int mant);

class PairList {
 public:
  /// The limit keeps the sum of squared errors within 64 bits.
  static constexpr std::size_t max_counted = std::size_t{1} << 20;

  /// Up to this M, the list has every (i, j). A wider core needs worst_case.hpp besides.
  static constexpr int max_listed_mant = 10;

  /// The list starts with `counted`, the pairs whose errors count. Other (i, j) are added after
  /// them, only to check that their products are not below 1. `fraction_bits` is the operands', if
  /// the error counts on all pairs of them and `counted` stands for those.
  PairList(std::vector<Pair> counted, int mant, std::optional<int> fraction_bits = {});

  bool has_every_input() const { return mant_ <= max_listed_mant; }
  std::optional<int> fraction_bits() const { return fraction_bits_; }

  /// Pairs have numbers: first those of the list, and then two for each (i, j), which are the
  /// lowest and the highest operands that have those top bits.
  Pair numbered(std::uint32_t number) const;
  std::uint32_t number_of(std::uint32_t i, std::uint32_t j, bool is_highest) const;
  bool is_number(std::uint32_t number) const;

  int mant() const { return mant_; }
  std::size_t counted() const { return counted_; }
  /// The counted pairs, then the others, padded to whole blocks.
  const std::vector<Pair>& all() const { return pairs_; }
  std::size_t blocks() const { return pairs_.size() / Block::pairs; }
  const std::vector<Block>& inputs() const { return inputs_; }
  const std::vector<std::uint32_t>& reciprocals() const { return reciprocals_; }

 private:
  int mant_;
  std::optional<int> fraction_bits_;
  std::size_t counted_;
  std::vector<Pair> pairs_;
  std::vector<Block> inputs_;
  std::vector<std::uint32_t> reciprocals_;
};

/// Every pair of significands. With more than 10 fraction bits it is every pair of the top 10, each
/// with random low bits.
PairList uniform_pairs(int fraction_bits, int mant);

}  // namespace axfp::search
