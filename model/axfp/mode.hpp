#pragma once

#include <cstdint>
#include <string_view>

namespace axfp {

/// The values are RISC-V's codes, as on the rm_i port.
enum class Rounding : std::uint8_t { nearest = 0, zero = 1, down = 2, up = 3 };

enum class Denormals : std::uint8_t { allow = 0, ftz = 1 };

struct Mode {
  Rounding rounding = Rounding::nearest;
  Denormals denormals = Denormals::ftz;

  constexpr bool flushes() const { return denormals == Denormals::ftz; }

  friend constexpr bool operator==(const Mode&, const Mode&) = default;
};

inline constexpr int mode_count = 8;

/// Numbers the modes from 0 to mode_count - 1.
constexpr int mode_index(Mode mode) {
  return static_cast<int>(mode.rounding) | static_cast<int>(mode.denormals) << 2;
}

constexpr Mode mode_at(int index) {
  return {static_cast<Rounding>(index & 3), static_cast<Denormals>(index >> 2 & 1)};
}

constexpr std::string_view to_string(Rounding rounding) {
  switch (rounding) {
    case Rounding::zero: return "zero";
    case Rounding::down: return "down";
    case Rounding::up: return "up";
    case Rounding::nearest: break;
  }
  return "nearest";
}

constexpr std::string_view to_string(Denormals denormals) {
  return denormals == Denormals::ftz ? "ftz" : "allow";
}

}  // namespace axfp
