// The error of a result against the true cosh, for host and device alike.
#pragma once

#include "design/error_meter.hpp"
#include "design/error_tally.hpp"

namespace axfp {

/// cosh is held as 1 + (cosh - 1), so that its error is right to about 2^-28 ulp even for the
/// smallest operands.
class CoshErrorMeter : public ErrorMeter {
 public:
  using ErrorMeter::ErrorMeter;

  AXFP_HOST_DEVICE void add(const FixedOperation<1>& operation, Result result,
                            ErrorTally& tally) const {
    const std::uint64_t x = operation.operands[0] & in_.magnitude_mask();
    if (count_apart(result, operation.mode, x > in_.max_finite(), x < in_.min_normal(), tally))
      return;
    count(compare_cosh(x, result.bits), operation, result.bits, false, tally);
  }

 private:
  AXFP_HOST_DEVICE Difference compare_cosh(std::uint64_t a, std::uint64_t bits) const {
    const Scaled operand = magnitude_of(in_, a);
    const Scaled result = magnitude_of(out_, bits);
    const double half = operand.significand * power_of_two(operand.exponent - 1);
    const double sinh_half = half < 0x1p-14 ? half * (1 + half * half / 6) : std::sinh(half);
    const double excess = 2 * sinh_half * sinh_half;
    const double value = (out_.sign(bits) ? -result.significand : result.significand) *
                         power_of_two(result.exponent);
    const double error = minus(value - 1, excess);
    const int place = last_place(binade_of(1 + excess));
    return {error / (1 + excess), error * power_of_two(-place), place};
  }
};

}  // namespace axfp
