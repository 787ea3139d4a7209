// The correctly rounded cosh, `cr`: special operands, the datapath, and the final rounding.
//
// The datapath (cosh_cr_datapath.hpp) is accurate enough to round all but a few operands, whose
// cosh lies very near a rounding boundary. luts/cosh_cr_generator.cpp finds those "exceptions" by
// trying every operand. For them, the approximation is moved to the boundary's other side.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "axfp/detail/cosh_cr_tables.hpp"
#include "axfp/detail/cosh_kernel.hpp"

namespace axfp::detail {

struct CrTrace {
  Mode mode;
  /// Every operand that goes through the datapath has the path `low`.
  CoshPath path = CoshPath::low;
  bool is_exception = false;
  CrSteps steps;
  Result result;
};

/// cosh x overflows the format for every x of at least 2^cr_integer_bits.
constexpr int cr_integer_bits(Format format) { return std::max(2, format.exponent_bits - 1); }

inline CrTrace trace_cr(Format format, std::uint64_t bits, Mode mode) {
  CrTrace trace{mode};
  const Value operand = read(format, mode, bits & format.magnitude_mask());
  if (operand.kind != Kind::finite) {
    trace.path = special_path(operand);
    trace.result = special_result(format, mode, operand);
    return trace;
  }
  if (operand.exponent >= cr_integer_bits(format)) {
    trace.path = CoshPath::huge;
    trace.result = overflow(format, mode.rounding, false);
    return trace;
  }

  const CrWidths widths{format.fraction_bits};
  const std::uint64_t x =
      shift_sticky(operand.significand, point - widths.point - operand.exponent);
  trace.steps = cr_steps(cr_constants, widths, x);
  const auto as_fp32 = static_cast<std::uint32_t>(round(fp32, mode, operand).bits);
  trace.is_exception = std::binary_search(cr_exceptions.begin(), cr_exceptions.end(),
                                          std::pair{format.fraction_bits, as_fp32});

  // An exception lies just beside a boundary, so the bit below the guard bit says on which side.
  const int kept = format.fraction_bits + 2;
  std::uint64_t y = trace.steps.y >> (widths.point - kept);
  if (trace.is_exception) y = y % 2 != 0 ? y + 1 : y - 1;
  // cosh x is irrational, so the sticky bit is always set.
  const int m = static_cast<int>(trace.steps.n >> widths.index_bits);
  trace.result =
      round(format, mode, {Kind::finite, false, false, m - 1, (y | 1) << (point - kept)});
  return trace;
}

}  // namespace axfp::detail
