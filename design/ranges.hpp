// Sets of modes and of indices.
#pragma once

#include <cstdint>

#include "axfp/mode.hpp"

namespace axfp {

/// The modes that a run covers: one, or every choice of the parts that the options left open.
struct ModeSet {
  Mode base;
  bool any_rounding = false;
  bool any_denormals = false;

  constexpr int size() const { return (any_rounding ? 4 : 1) * (any_denormals ? 2 : 1); }

  /// Any number picks a member; size() consecutive numbers pick each one once.
  constexpr Mode pick(std::uint64_t number) const {
    return {any_rounding ? static_cast<Rounding>(number & 3) : base.rounding,
            any_denormals ? static_cast<Denormals>(number >> (any_rounding ? 2 : 0) & 1)
                          : base.denormals};
  }
};

inline constexpr ModeSet all_modes{{}, true, true};

/// Indices from `first` on. The end may be 2^64.
struct Range {
  std::uint64_t first = 0;
  std::uint64_t count = 0;

  constexpr std::uint64_t block_count(std::uint64_t size) const {
    return count / size + (count % size != 0 ? 1 : 0);
  }

  constexpr Range block(std::uint64_t number, std::uint64_t size) const {
    const std::uint64_t left = count - number * size;
    return {first + number * size, left < size ? left : size};
  }
};

}  // namespace axfp
