// Several values packed into one word, as in a SIMD register: casts between such words, and
// multiply() and cosh() on every lane.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <stdexcept>

#include "axfp/cosh.hpp"
#include "axfp/mul.hpp"

namespace axfp {

/// Values of one format, packed into one word. Lane 0 is its low bits.
template <Format lane_format, std::size_t count>
struct LaneVector {
  static constexpr Format format = lane_format;
  static constexpr std::size_t width = count * lane_format.width();

  /// Bits above the format's width are ignored.
  std::array<std::uint64_t, count> lanes{};

  friend constexpr bool operator==(const LaneVector&, const LaneVector&) = default;
};

namespace detail {

template <Format format, std::size_t width, class BitAt>
constexpr auto lanes_from(BitAt bit_at) {
  LaneVector<format, width / format.width()> to;
  for (std::size_t bit = 0; bit < width; ++bit) {
    to.lanes[bit / format.width()] |= (bit_at(bit) & std::uint64_t{1}) << bit % format.width();
  }
  return to;
}

inline void require_format(Format unit, Format lanes) {
  if (unit == lanes) return;
  throw std::invalid_argument{"the lanes are " + to_string(lanes) + ", but the unit has " +
                              to_string(unit)};
}

}  // namespace detail

/// Reinterprets a word's bits as lanes of a format, or lanes as a word. It does not compile unless
/// the lanes fill the word exactly.
///
///     LaneVector<bf16, 2> halves = lane_cast<bf16>(std::uint32_t{0x40003F80});  // 1, 2
///     LaneVector<e4m3fn, 4> bytes = lane_cast<e4m3fn>(halves);
///     std::uint32_t word = lane_cast<std::uint32_t>(bytes);
template <Format format, std::unsigned_integral Word>
requires(std::numeric_limits<Word>::digits % format.width() ==
         0) constexpr auto lane_cast(Word word) {
  return detail::lanes_from<format, std::numeric_limits<Word>::digits>(
      [word](std::size_t bit) { return word >> bit; });
}

template <Format format, Format old_format, std::size_t count>
requires(LaneVector<old_format, count>::width % format.width() ==
         0) constexpr auto lane_cast(const LaneVector<old_format, count>& from) {
  return detail::lanes_from<format, LaneVector<old_format, count>::width>([&from](std::size_t bit) {
    return from.lanes[bit / old_format.width()] >> bit % old_format.width();
  });
}

template <std::unsigned_integral Word, Format format, std::size_t count>
requires(LaneVector<format, count>::width == std::numeric_limits<Word>::digits) constexpr Word
    lane_cast(const LaneVector<format, count>& from) {
  std::uint64_t word = 0;
  for (std::size_t k = 0; k < count; ++k)
    word |= (from.lanes[k] & format.mask()) << k * format.width();
  return static_cast<Word>(word);
}

template <Format format, std::size_t count>
struct LaneResult {
  LaneVector<format, count> bits;
  std::array<std::uint8_t, count> flags{};
};

/// Multiplies lane by lane, in one mode. Write `multiply<fp32>(unit, a, b)` if the results have
/// another format than the operands. This and the functions below throw std::invalid_argument if
/// the lanes' formats are not the unit's.
template <Format out_format, Format format, std::size_t count>
LaneResult<out_format, count> multiply(const Multiplier& unit, const LaneVector<format, count>& a,
                                       const LaneVector<format, count>& b, Mode mode) {
  detail::require_format(unit.format(), format);
  detail::require_format(unit.out_format(), out_format);
  LaneResult<out_format, count> all;
  for (std::size_t k = 0; k < count; ++k) {
    const Result result = multiply(unit, a.lanes[k], b.lanes[k], mode);
    all.bits.lanes[k] = result.bits;
    all.flags[k] = result.flags;
  }
  return all;
}

template <Format out_format, Format format, std::size_t count>
LaneResult<out_format, count> multiply(const Multiplier& unit, const LaneVector<format, count>& a,
                                       const LaneVector<format, count>& b,
                                       DefaultMode /*mode*/ = {}) {
  return multiply<out_format>(unit, a, b, default_mode(format, out_format));
}

template <class = void, Format format, std::size_t count>
LaneResult<format, count> multiply(const Multiplier& unit, const LaneVector<format, count>& a,
                                   const LaneVector<format, count>& b, Mode mode) {
  return multiply<format>(unit, a, b, mode);
}

template <class = void, Format format, std::size_t count>
LaneResult<format, count> multiply(const Multiplier& unit, const LaneVector<format, count>& a,
                                   const LaneVector<format, count>& b, DefaultMode /*mode*/ = {}) {
  return multiply<format>(unit, a, b);
}

template <Format format, std::size_t count>
LaneResult<format, count> cosh(const Cosh& unit, const LaneVector<format, count>& x, Mode mode) {
  detail::require_format(unit.format(), format);
  LaneResult<format, count> all;
  for (std::size_t k = 0; k < count; ++k) {
    const Result result = cosh(unit, x.lanes[k], mode);
    all.bits.lanes[k] = result.bits;
    all.flags[k] = result.flags;
  }
  return all;
}

template <Format format, std::size_t count>
LaneResult<format, count> cosh(const Cosh& unit, const LaneVector<format, count>& x,
                               DefaultMode /*mode*/ = {}) {
  return cosh(unit, x, default_mode(format, format));
}

}  // namespace axfp
