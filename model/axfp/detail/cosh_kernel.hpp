// The cosh algorithms `poly` and `intel-ep`, line for line as docs/arithmetic.md gives them.
//
// 1. Widen |x| to fp32, and choose a path by its size.
// 2. Reduce it to x = n ln 2 + r, where n is a whole number, or in the high range a multiple of
//    1/2.
// 3. In the low range, combine polynomials for cosh r and sinh r with 2^n and 2^-n. In the high
//    range e^-x is negligible, so scale one polynomial for e^r.
// 4. Round the fp32 result to the unit's format.
#pragma once

#include <array>
#include <cstdint>

#include "axfp/cosh_algo.hpp"
#include "axfp/detail/fp32_arithmetic.hpp"

namespace axfp::detail {

/// Numbered as the RTL's Path constants.
enum class CoshPath : std::uint8_t { low, unity, high, doubled, huge, infinity, nan, signalling };

/// The algorithm's intermediate values, as fp32 bit patterns.
struct CoshTrace {
  using Bits = Fp32Arithmetic::Bits;

  Mode mode;
  CoshPath path = CoshPath::unity;
  Bits x = 0;
  /// 2 n, as an integer.
  std::uint32_t halves = 0;
  Bits r = 0;
  /// What the six multiply-adds give. In the low range: q, the odd and the even polynomial,
  /// even, t and y. In the high range: five values of p, and w.
  std::array<Bits, 6> steps{};
  Bits odd = 0;
  Result result;
};

/// low_range() and high_range() return the fp32 result y. They switch `fp` to the mode's rounding
/// direction for their last step, and leave it so.
inline std::uint32_t low_range(Fp32Arithmetic& fp, CoshTrace& trace) {
  constexpr std::uint32_t whole_numbers = 0x4B400000;
  const auto s = fp.fma(trace.x, 0x3FB8AA3B, whole_numbers);
  const auto minus_n = Fp32Arithmetic::negated(fp.subtract(s, whole_numbers));
  const auto r = trace.r = fp.fma(minus_n, 0x3805FDF4, fp.fma(minus_n, 0x3F317000, trace.x));
  trace.halves = 2 * (s - whole_numbers);

  const std::uint32_t hi = 0x3F000000 + (s << 23);
  const std::uint32_t lo = 0x3F000000 - (s << 23);
  const auto gs = fp.subtract(hi, lo);
  const auto gc = fp.add(hi, lo);

  auto& [q, odd_polynomial, even_polynomial, even, t, y] = trace.steps;
  q = fp.mul_star(r, r);
  odd_polynomial = fp.fma_star(0x3E2CCD2E, q, 0x3F7FFBC9);
  even_polynomial = fp.fma_star(0x3D2CA395, q, 0x3EFFFB2F);
  trace.odd = fp.mul_star(odd_polynomial, gs);
  even = fp.mul_star(even_polynomial, gc);
  t = fp.fma_star(even, r, trace.odd);
  fp.set_rounding(trace.mode.rounding);
  return y = fp.fma_star(r, t, gc);
}

inline std::uint32_t high_range(Fp32Arithmetic& fp, CoshTrace& trace) {
  constexpr std::uint32_t half_numbers = 0x4AC000FE;
  const auto s = fp.fma(trace.x, 0x3FB8AA3B, half_numbers);
  const auto minus_n = Fp32Arithmetic::negated(fp.subtract(s, half_numbers));
  const auto r = trace.r = fp.fma(minus_n, 0xB102E308, fp.fma(minus_n, 0x3F317218, trace.x));
  trace.halves = s - half_numbers;

  const bool whole = trace.halves % 2 == 0;
  const std::uint32_t root = whole ? 0x3F800000 : 0x3FB504F3;
  const std::uint32_t low = whole ? 0 : 0x329302AE;

  std::uint32_t p = 0x3C08BA8B;
  auto* step = trace.steps.data();
  for (const std::uint32_t c : {0x3D2AEC4EU, 0x3E2AAA9CU, 0x3EFFFFE8U, 0x3F800000U, low}) {
    p = *step++ = fp.fma_star(r, p, c);
  }
  fp.set_rounding(trace.mode.rounding);
  const auto w = *step = fp.fma_star(p, root, root);
  const int h = trace.path == CoshPath::doubled ? 0 : 1;
  return fp.scale(w, static_cast<int>(trace.halves / 2) - h);
}

/// The path of a zero, an infinity or a NaN, which is the same in every algorithm.
constexpr CoshPath special_path(const Value& operand) {
  if (operand.kind == Kind::nan) return operand.invalid ? CoshPath::signalling : CoshPath::nan;
  return operand.kind == Kind::zero ? CoshPath::unity : CoshPath::infinity;
}

constexpr Result special_result(Format format, Mode mode, const Value& operand) {
  return round(format, mode,
               operand.kind == Kind::zero ? Value{Kind::finite, false, false, 0, one} : operand);
}

inline CoshPath finite_path(CoshAlgo algo, std::uint32_t x) {
  if (x > 0x42B2D4FC) return CoshPath::huge;
  if (x < first_doubled_input) return CoshPath::low;
  return algo == CoshAlgo::intel_ep && x <= last_doubled_input ? CoshPath::doubled : CoshPath::high;
}

inline CoshTrace trace_cosh(Format format, CoshAlgo algo, const Core& core, std::uint64_t bits,
                            Mode mode) {
  CoshTrace trace{mode};
  const Value operand = read(format, mode, bits & format.magnitude_mask());
  if (operand.kind != Kind::finite) {
    trace.path = special_path(operand);
    trace.result = special_result(format, mode, operand);
    return trace;
  }

  trace.x = static_cast<std::uint32_t>(round(fp32, mode, operand).bits);
  trace.path = finite_path(algo, trace.x);
  const bool is_intel = algo == CoshAlgo::intel_ep;
  if (trace.path == CoshPath::huge) {
    trace.result = overflow(format, is_intel ? Rounding::nearest : mode.rounding, false);
    return trace;
  }

  Fp32Arithmetic fp{core, {is_intel ? mode.rounding : Rounding::nearest, mode.denormals}};
  const std::uint32_t y =
      trace.path == CoshPath::low ? low_range(fp, trace) : high_range(fp, trace);
  trace.result = round(format, mode, read(fp32, mode, y));
  trace.result.flags |= flag::inexact | (fp.overflowed() ? flag::overflow : 0);
  return trace;
}

}  // namespace axfp::detail
