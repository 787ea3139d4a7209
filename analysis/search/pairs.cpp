#include "analysis/search/pairs.hpp"

#include <cmath>

#include "analysis/search/pair_error.hpp"
#include "design/random.hpp"
#include "luts/multiplier.hpp"

namespace axfp::search {

Pair pair_of(double x, double y, int mant) {
  return {
      static_cast<std::uint16_t>(std::ldexp(x - 1, mant)),
      static_cast<std::uint16_t>(std::ldexp(y - 1, mant)),
      static_cast<std::uint32_t>(std::llround(std::ldexp(1 / (x * y), reciprocal_fraction_bits)))};
}

std::vector<Block> input_rows(std::span<const Pair> pairs, int mant) {
  const std::size_t blocks = pairs.size() / Block::pairs;
  std::vector<Block> rows((1 + 2 * mant) * blocks);
  for (std::size_t first = 0; first < pairs.size(); first += 64) {
    for (int bit = 0; bit < 2 * mant; ++bit) {
      std::uint64_t word = 0;
      for (std::size_t k = 0; k < 64; ++k) {
        const Pair& pair = pairs[first + k];
        word |= static_cast<std::uint64_t>((pair.j << mant | pair.i) >> bit & 1) << k;
      }
      rows[(1 + bit) * blocks + first / Block::pairs].words[first % Block::pairs / 64] = word;
    }
  }
  return rows;
}

PairList::PairList(std::vector<Pair> counted, int mant)
    : mant_{mant}, counted_{counted.size()}, pairs_{std::move(counted)} {
  std::vector<bool> is_there(std::size_t{1} << 2 * mant);
  for (const Pair& pair : pairs_) is_there[pair.i << mant | pair.j] = true;
  const std::uint16_t side = 1 << mant;
  for (std::uint16_t i = 0; i < side; ++i) {
    for (std::uint16_t j = 0; j < side; ++j) {
      if (!is_there[i << mant | j]) pairs_.push_back({i, j});
    }
  }
  while (pairs_.size() % Block::pairs != 0) pairs_.emplace_back();
  inputs_ = input_rows(pairs_, mant);
  for (const Pair& pair : pairs_) reciprocals_.push_back(pair.reciprocal);
}

PairList uniform_pairs(int fraction_bits, int mant) {
  const int top_bits = std::min(fraction_bits, GateCore::max_mant);
  const int low_bits = fraction_bits - top_bits;
  std::vector<Pair> pairs;
  for (std::uint64_t k = 0; k < std::uint64_t{1} << 2 * top_bits; ++k) {
    RandomStream stream{0, k};
    const auto significand = [&](std::uint64_t top) {
      const std::uint64_t fraction = top << low_bits | (stream.next() & low_ones(low_bits));
      return 1 + std::ldexp(static_cast<double>(fraction), -fraction_bits);
    };
    const double x = significand(k >> top_bits);
    pairs.push_back(pair_of(x, significand(k & low_ones(top_bits)), mant));
  }
  return {std::move(pairs), mant};
}

}  // namespace axfp::search
