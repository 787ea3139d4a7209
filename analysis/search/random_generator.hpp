// The search's random choices. The standard library's distributions differ from one implementation
// to the next, and a seed must give the same cores everywhere.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <utility>

#include "design/random.hpp"

namespace axfp::search {

class RandomGenerator {
 public:
  RandomGenerator(std::uint64_t seed, std::uint64_t index) : stream_{seed, index} {}

  /// A number from 0 to `limit` - 1. The limit is at most 2^32.
  std::uint32_t below(std::uint64_t limit) { return (stream_.next() >> 32) * limit >> 32; }
  int between(int lowest, int highest) {
    return lowest + static_cast<int>(below(highest - lowest + 1));
  }
  bool one_in(int count) { return below(count) == 0; }

  /// Roughly exponential: it is above a whole number n with a probability of 2^-n, and uniform
  /// between two whole numbers.
  double exponential() {
    const std::uint64_t bits = stream_.next();
    return std::countl_zero(bits) + static_cast<double>(bits & 0xffff) / 0x10000;
  }

  template <class T>
  void shuffle(std::span<T> items) {
    for (std::size_t count = items.size(); count > 1; --count)
      std::swap(items[count - 1], items[below(count)]);
  }

 private:
  RandomStream stream_;
};

}  // namespace axfp::search
