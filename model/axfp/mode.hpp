// How an operation rounds: the mode that each one carries, and the rules that a unit has built in.
#pragma once

#include <cstdint>
#include <string_view>

#include "axfp/format.hpp"

namespace axfp {

/// The values are the codes on the rm_i port: RISC-V's, and CVFPU's for `odd`. cosh has only the
/// first four, and only a Converter has `stochastic`, which no code selects.
enum class Rounding : std::uint8_t { nearest, zero, down, up, away, odd, stochastic };

enum class Denormals : std::uint8_t { allow = 0, ftz = 1 };

struct Mode {
  Rounding rounding = Rounding::nearest;
  Denormals denormals = Denormals::ftz;

  constexpr bool flushes() const { return denormals == Denormals::ftz; }

  friend constexpr bool operator==(const Mode&, const Mode&) = default;
};

/// The mode of a unit for which none is named: nearest, and ftz unless its operands or its result
/// have an fn or fnuz format. The standards of those formats require subnormals.
constexpr Mode default_mode(Format operands, Format result) {
  return {Rounding::nearest,
          operands.finite_only || result.finite_only ? Denormals::allow : Denormals::ftz};
}

/// What a function's mode is when it is left out or written as {}. It stands for default_mode().
enum class DefaultMode : std::uint8_t {};

/// `saturate` gives the largest finite value for every infinity. `infinity` overflows to one in
/// every direction.
enum class Overflow : std::uint8_t { standard, saturate, infinity };

/// Whether a result is judged tiny after rounding or before.
enum class Tininess : std::uint8_t { after, before };

/// What is built into a unit's rounder. Each field is the RTL's parameter of that name.
struct Rules {
  Overflow overflow = Overflow::standard;
  Tininess tininess = Tininess::after;
  /// Codes 4 and 5 on the rm_i port mean `away` and `odd`. Only a pipeline reads this.
  bool more_rounding = false;

  friend constexpr bool operator==(const Rules&, const Rules&) = default;
};

/// The modes that every unit has: the first four directions with both denormal rules.
inline constexpr int mode_count = 8;

/// Numbers those modes from 0 to mode_count - 1, and the others from there to 15.
constexpr int mode_index(Mode mode) {
  const auto code = static_cast<int>(mode.rounding);
  return (code & 3) | static_cast<int>(mode.denormals) << 2 | (code & 4) << 1;
}

/// One of the first mode_count.
constexpr Mode mode_at(int index) {
  return {static_cast<Rounding>(index & 3), static_cast<Denormals>(index >> 2 & 1)};
}

constexpr std::string_view to_string(Rounding rounding) {
  switch (rounding) {
    case Rounding::zero: return "zero";
    case Rounding::down: return "down";
    case Rounding::up: return "up";
    case Rounding::away: return "away";
    case Rounding::odd: return "odd";
    case Rounding::stochastic: return "stochastic";
    case Rounding::nearest: break;
  }
  return "nearest";
}

constexpr std::string_view to_string(Denormals denormals) {
  return denormals == Denormals::ftz ? "ftz" : "allow";
}

constexpr std::string_view to_string(Overflow overflow) {
  if (overflow == Overflow::standard) return "default";
  return overflow == Overflow::saturate ? "saturate" : "infinity";
}

constexpr std::string_view to_string(Tininess tininess) {
  return tininess == Tininess::after ? "after" : "before";
}

}  // namespace axfp
