// Digests: sums of one well-mixed term for each result, so any split of a range adds up alike.
// Like the stimulus, this is constexpr code that host and device both compile.
#pragma once

#include <cstdint>

#include "axfp/result.hpp"

namespace axfp {

/// The constants and the mixer are SplitMix64's.
inline constexpr std::uint64_t golden_gamma = 0x9E3779B97F4A7C15;
inline constexpr std::uint64_t first_mixer = 0xBF58476D1CE4E5B9;
inline constexpr std::uint64_t second_mixer = 0x94D049BB133111EB;
inline constexpr int digest_flags_place = 56;

constexpr std::uint64_t mix(std::uint64_t z) {
  z = (z ^ z >> 30) * first_mixer;
  z = (z ^ z >> 27) * second_mixer;
  return z ^ z >> 31;
}

/// Grows by golden_gamma from one index to the next, which saves a loop one multiplication.
constexpr std::uint64_t digest_salt(std::uint64_t index) { return (index + 1) * golden_gamma; }

constexpr std::uint64_t salted_term(std::uint64_t salt, Result result) {
  return mix(salt + result.bits + (std::uint64_t{result.flags} << digest_flags_place));
}

constexpr std::uint64_t digest_term(std::uint64_t index, Result result) {
  return salted_term(digest_salt(index), result);
}

}  // namespace axfp
