// The fixed-point datapath of the correctly rounded cosh, `cr`. With x = (m + j / 2^k) ln 2 + r:
//
//     2 cosh x / 2^m = (P + Q) cosh r + (P - Q) sinh r,    P = 2^(j / 2^k),  Q = 1 / (P 4^m)
//
// 1. Multiply x by 1 / ln 2 to get n = m 2^k + j, and subtract n ln 2 / 2^k from x to get r.
// 2. Evaluate the Taylor series of cosh r and sinh r, up to r^5.
// 3. Look P and Q up by j, and form the sum above.
//
// Values have `point` fraction bits, and errors are counted in units of the last bit. Every step
// truncates. cosh_cr_kernel.hpp corrects the few results that are then too coarse to round.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "axfp/detail/value.hpp"

namespace axfp::detail {

/// The constants that luts/cosh_cr_generator.cpp computes, at the greatest precision. A narrower
/// format takes their leading bits, and every second, fourth, ... entry of the tables.
struct CrConstants {
  static constexpr int point = 56;
  static constexpr int index_bits = 6;

  std::uint64_t log2_e = 0;
  std::uint64_t ln_2 = 0;
  std::uint64_t one_6th = 0;
  std::uint64_t one_24th = 0;
  std::uint64_t one_120th = 0;
  /// 2^(j / 64) and 2^(-j / 64).
  std::array<std::uint64_t, 1 << index_bits> rising{};
  std::array<std::uint64_t, 1 << index_bits> falling{};
};

/// The working widths for F fraction bits. docs/arithmetic.md adds their errors up.
struct CrWidths {
  /// The quotient sees x to 2^-(k + 5) and 1 / ln 2 to 2^-(k + 11). It is then at most 0.11 too
  /// small, so r lies in [0, 0.77 / 2^k).
  static constexpr int quotient_x_bits = 5;
  static constexpr int quotient_constant_bits = 11;
  /// n is below 2^(8 + k), so ln 2 with 8 more bits leaves r within 2 units.
  static constexpr int reduction_guard_bits = 8;
  /// A product drops less than a unit for each group of this many rows, and one at its end.
  static constexpr int group_bits = 4;

  constexpr explicit CrWidths(int fraction_bits)
      : point{std::max(2 * fraction_bits + 1 + (23 - fraction_bits) / 3, fraction_bits + 11)},
        index_bits{std::min((point - 5) / 6, +CrConstants::index_bits)} {}

  /// The fraction bits of every value, about 2 F. Each bit fewer doubles the number of results that
  /// need correcting, and each bit more widens every product.
  int point;
  /// k, the bits of the tables' index. It is large enough that the terms after r^5 add up to less
  /// than 2 units.
  int index_bits;
};

/// a b / 2^w, with its last `spared` bits zero. Each group of a's bits meets only those bits of
/// b that can reach the result, which halves the multiplier.
constexpr std::uint64_t cr_product(int w, std::uint64_t a, std::uint64_t b, int spared = 0) {
  constexpr int group = CrWidths::group_bits;
  std::uint64_t sum = 0;
  for (int places = w + spared; a != 0; a >>= group, places -= group) {
    if (places < 64) sum += (a & low_bits(group)) * (b << group >> places);
  }
  return sum >> group << spared;
}

/// The value that each stage computes.
struct CrSteps {
  std::uint64_t x = 0;
  /// The quotient, m 2^k + j.
  std::uint64_t n = 0;
  std::uint64_t r = 0;
  std::uint64_t square = 0;
  /// r^2 / 24 and 1 / 6 + r^2 / 120, then cosh r - 1 and sinh r / r - 1, then sinh r.
  std::array<std::uint64_t, 2> even{};
  std::array<std::uint64_t, 3> odd{};
  /// P + Q and P - Q.
  std::uint64_t sum = 0;
  std::uint64_t difference = 0;
  /// 2 cosh x / 2^m, in [1, 4).
  std::uint64_t y = 0;
};

/// Runs the datapath on x, which has `widths.point` fraction bits and is below 128.
constexpr CrSteps cr_steps(const CrConstants& constants, CrWidths widths, std::uint64_t x) {
  const auto [w, k] = widths;
  const auto cut = [](std::uint64_t constant, int bits) {
    return constant >> (CrConstants::point - bits);
  };
  CrSteps s{x};

  const int x_bits = k + CrWidths::quotient_x_bits;
  s.n = (x >> (w - x_bits)) * cut(constants.log2_e, k + CrWidths::quotient_constant_bits) >>
        (x_bits + CrWidths::quotient_constant_bits);
  // The leading bits cancel, so the product may wrap.
  constexpr int guard = CrWidths::reduction_guard_bits;
  s.r = (x - (s.n * cut(constants.ln_2, w + guard) >> (guard + k))) & low_bits(w - k);

  // A term that is later multiplied by r, r^2 or r^3 does not need its last k, 2 k or 3 k bits.
  s.square = cr_product(w, s.r, s.r);
  s.even[0] = cr_product(w, s.square, cut(constants.one_24th, w), 2 * k);
  s.odd[0] =
      cut(constants.one_6th, w) + cr_product(w, s.square, cut(constants.one_120th, w), 3 * k);
  s.even[1] = s.square / 2 + cr_product(w, s.square, s.even[0]);
  s.odd[1] = cr_product(w, s.square, s.odd[0], k);
  s.odd[2] = s.r + cr_product(w, s.odd[1], s.r);

  const std::uint64_t entry = (s.n & low_bits(k)) << (CrConstants::index_bits - k);
  const std::uint64_t p = cut(constants.rising[entry], w);
  const std::uint64_t q =
      shift_sticky(cut(constants.falling[entry], w), 2 * static_cast<int>(s.n >> k));
  s.sum = p + q;
  s.difference = p - q;
  s.y = s.sum + cr_product(w, s.even[1], s.sum) + cr_product(w, s.odd[2], s.difference);
  return s;
}

}  // namespace axfp::detail
