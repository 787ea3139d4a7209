#include "design/rounding_bins.hpp"

#include <algorithm>

namespace axfp {
namespace {

RoundingCase case_of(Format out, Mode mode, const detail::Value& value, Result result) {
  const bool flushed = mode.flushes() && (result.flags & flag::underflow) != 0;
  if (value.kind != detail::Kind::finite || flushed) return RoundingCase::none;
  if (result.flags == 0) return RoundingCase::exact;

  const Result truncated = detail::round(out, {Rounding::zero, Denormals::allow}, value);
  if ((truncated.flags & flag::overflow) != 0) return RoundingCase::none;
  if ((result.flags & flag::overflow) != 0 ||
      out.exponent_field(result.bits) > out.exponent_field(truncated.bits)) {
    return RoundingCase::carry;
  }
  const auto two_or_more = static_cast<int>(value.significand >> (detail::point + 1));
  const int places = std::max(two_or_more, out.min_exponent() - value.exponent);
  const int dropped = detail::point - out.fraction_bits;
  const std::uint64_t tail =
      detail::shift_sticky(value.significand, places) & detail::low_bits(dropped);
  const std::uint64_t half = std::uint64_t{1} << (dropped - 1);
  if (tail != half) return tail < half ? RoundingCase::below_half : RoundingCase::above_half;
  return truncated.bits % 2 == 0 ? RoundingCase::even_tie : RoundingCase::odd_tie;
}

}  // namespace

OperationBin bin_of_unrounded(const Design& design, Mode mode, const detail::Value& value,
                              detail::RandomOperand random) {
  const Result result = detail::round(design.out_format, mode, value, design.rules, random);
  return {{},
          {},
          static_cast<std::uint8_t>(mode_index(mode)),
          case_of(design.out_format, mode, value, result),
          result.flags};
}

}  // namespace axfp
