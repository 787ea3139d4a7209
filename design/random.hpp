// Random numbers that are a pure function of a seed and an index, so that the host, a GPU and a
// replay all see the same stimulus.
#pragma once

#include <cstdint>

#include "design/digest.hpp"

namespace axfp {

/// The bits of one random word, used a few bits at a time.
class RandomBits {
 public:
  constexpr explicit RandomBits(std::uint64_t bits) : bits_{bits} {}

  constexpr std::uint32_t take(int count) {
    const auto taken = static_cast<std::uint32_t>(bits_ & ((std::uint64_t{1} << count) - 1));
    bits_ >>= count;
    return taken;
  }

  /// From 0 to limit - 1, for a limit of at most 256. Uses 8 bits.
  constexpr int below(int limit) { return static_cast<int>(take(8) * limit >> 8); }

 private:
  std::uint64_t bits_;
};

/// Random words that depend on nothing but a seed and an index.
class RandomStream {
 public:
  constexpr RandomStream(std::uint64_t seed, std::uint64_t index)
      : state_{mix(mix(seed) + (index + 1) * golden_gamma)} {}

  constexpr std::uint64_t next() { return mix(state_ += golden_gamma); }

 private:
  std::uint64_t state_;
};

}  // namespace axfp
