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

PairList::PairList(std::vector<Pair> counted, int mant, std::optional<int> fraction_bits)
    : mant_{mant},
      fraction_bits_{fraction_bits},
      counted_{counted.size()},
      pairs_{std::move(counted)} {
  const int top_bits = std::min(mant, max_listed_mant);
  const int low_bits = mant - top_bits;
  std::vector<bool> is_there(std::size_t{1} << 2 * top_bits);
  for (const Pair& pair : pairs_)
    is_there[pair.i >> low_bits << top_bits | pair.j >> low_bits] = true;
  for (std::uint32_t k = 0; k < is_there.size(); ++k) {
    if (is_there[k]) continue;
    RandomStream stream{0, k};
    const auto fraction = [&](std::uint64_t top) {
      return static_cast<std::uint16_t>(top << low_bits | (stream.next() & low_ones(low_bits)));
    };
    pairs_.push_back({fraction(k >> top_bits), fraction(k & low_ones(top_bits))});
  }
  // A product is likeliest to fall below 1, or to wrap round from 4, near the ends of the range.
  constexpr std::uint32_t near = 64;
  const auto last = static_cast<std::uint32_t>(low_ones(mant));
  for (std::uint32_t k = 0; !has_every_input() && k < near * near; ++k) {
    for (const std::uint32_t end : {0U, last})
      pairs_.push_back(
          {static_cast<std::uint16_t>(k / near ^ end), static_cast<std::uint16_t>(k % near ^ end)});
  }
  while (pairs_.size() % Block::pairs != 0) pairs_.emplace_back();
  inputs_ = input_rows(pairs_, mant);
  for (const Pair& pair : pairs_) reciprocals_.push_back(pair.reciprocal);
}

Pair PairList::numbered(std::uint32_t number) const {
  if (number < pairs_.size()) return pairs_[number];
  const std::uint32_t corner = number - pairs_.size();
  const double unseen = std::ldexp(1, -mant_) - std::ldexp(1, -fraction_bits_.value_or(mant_));
  const auto significand = [&](std::uint64_t fraction) {
    return 1 + std::ldexp(static_cast<double>(fraction), -mant_) +
           corner % 2 * std::max(unseen, 0.0);
  };
  Pair pair =
      pair_of(significand(corner / 2 >> mant_), significand(corner / 2 & low_ones(mant_)), mant_);
  if (!fraction_bits_) pair.reciprocal = 0;
  return pair;
}

std::uint32_t PairList::number_of(std::uint32_t i, std::uint32_t j, bool is_highest) const {
  return pairs_.size() + std::size_t{2} * (i << mant_ | j) + (is_highest ? 1 : 0);
}

bool PairList::is_number(std::uint32_t number) const {
  return number < pairs_.size() + (has_every_input() ? 0 : std::size_t{2} << 2 * mant_);
}

PairList uniform_pairs(int fraction_bits, int mant) {
  const int top_bits = std::min(fraction_bits, PairList::max_listed_mant);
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
  return {std::move(pairs), mant, fraction_bits};
}

}  // namespace axfp::search
