// The error of a conversion against its operand's value, for host and device alike.
#pragma once

#include "design/error_meter.hpp"
#include "design/error_tally.hpp"

namespace axfp {

class ConvertErrorMeter : public ErrorMeter {
 public:
  using ErrorMeter::ErrorMeter;

  template <int columns>
  AXFP_HOST_DEVICE void add(const FixedOperation<columns>& operation, Result result,
                            ErrorTally& tally) const {
    const std::uint64_t magnitude = operation.operands[0] & in_.magnitude_mask();
    const bool is_trivial = magnitude > in_.max_finite() || magnitude == 0;
    if (count_apart(result, operation.mode, is_trivial, magnitude < in_.min_normal(), tally))
      return;

    const bool negative = in_.sign(operation.operands[0]);
    const Scaled x = magnitude_of(in_, magnitude);
    Scaled found = magnitude_of(out_, result.bits);
    if (out_.sign(result.bits) != negative) found.significand = -found.significand;
    const auto error_in_units_of = [&](int place) {
      return minus(found.significand * power_of_two(found.exponent - place),
                   x.significand * power_of_two(x.exponent - place));
    };
    const int place = last_place(binade_of(x.significand) + x.exponent);
    count({error_in_units_of(x.exponent) / x.significand, error_in_units_of(place), place},
          operation, result.bits, negative, tally);
  }
};

}  // namespace axfp
