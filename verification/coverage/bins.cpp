#include "verification/coverage/bins.hpp"

#include <fmt/core.h>

#include <array>

#include "axfp/cosh.hpp"
#include "axfp/mul.hpp"

namespace axfp {
namespace {

RoundingCase case_of(Format out, Mode mode, const detail::Value& product, Result result) {
  const bool flushed = mode.flushes() && (result.flags & flag::underflow) != 0;
  if (product.kind != detail::Kind::finite || flushed) return RoundingCase::none;
  if (result.flags == 0) return RoundingCase::exact;

  const Result truncated = detail::round(out, {Rounding::zero, Denormals::allow}, product);
  if ((truncated.flags & flag::overflow) != 0) return RoundingCase::none;
  if ((result.flags & flag::overflow) != 0 ||
      out.exponent_field(result.bits) > out.exponent_field(truncated.bits)) {
    return RoundingCase::carry;
  }
  const auto two_or_more = static_cast<int>(product.significand >> (detail::point + 1));
  const int places = std::max(two_or_more, out.min_exponent() - product.exponent);
  const int dropped = detail::point - out.fraction_bits;
  const std::uint64_t tail =
      detail::shift_sticky(product.significand, places) & detail::low_bits(dropped);
  const std::uint64_t half = std::uint64_t{1} << (dropped - 1);
  if (tail != half) return tail < half ? RoundingCase::below_half : RoundingCase::above_half;
  return truncated.bits % 2 == 0 ? RoundingCase::even_tie : RoundingCase::odd_tie;
}

const char* name_of(OperandClass operand) {
  constexpr std::array names{"zero", "subnormal", "tiny", "normal", "high",
                             "huge", "infinity",  "sNaN", "qNaN"};
  return names[static_cast<std::size_t>(operand)];
}

}  // namespace

OperandClass class_of(const Design& design, std::uint64_t bits) {
  const Mode keeping{Rounding::nearest, Denormals::allow};
  const detail::Value value =
      detail::read(design.format, keeping, bits & design.format.magnitude_mask());
  if (value.kind == detail::Kind::zero) return OperandClass::zero;
  if (value.kind == detail::Kind::infinity) return OperandClass::infinity;
  if (value.kind == detail::Kind::nan) {
    return value.invalid ? OperandClass::signalling_nan : OperandClass::quiet_nan;
  }
  if (design.format.exponent_field(bits) == 0) return OperandClass::subnormal;
  if (design.unit == Unit::mul) return OperandClass::normal;

  constexpr int lowest_exponent_that_matters = -13;
  if (value.exponent < lowest_exponent_that_matters) return OperandClass::tiny;
  const std::uint64_t x = detail::round(fp32, keeping, value).bits;
  return x < patterns::first_high_input   ? OperandClass::normal
         : x <= patterns::last_high_input ? OperandClass::high
                                          : OperandClass::huge;
}

OperationBin bin_of_product(Format out, Mode mode, const detail::Value& product) {
  const Result result = detail::round(out, mode, product);
  return {{},
          {},
          static_cast<std::uint8_t>(mode_index(mode)),
          case_of(out, mode, product, result),
          result.flags};
}

OperationBin bin_of(const Design& design, const Operation& operation) {
  const auto& [a, b, mode] = operation;
  if (design.unit == Unit::cosh) {
    const Cosh unit{design.format, design.algo, design.core};
    const Result result = cosh(unit, a, mode);
    return {class_of(design, a),
            {},
            static_cast<std::uint8_t>(mode_index(mode)),
            cosh_rounding(result.bits, cosh(unit, a, {Rounding::zero, mode.denormals}).bits),
            result.flags};
  }
  const detail::Factors factors =
      detail::factors(detail::read(design.format, mode, a), detail::read(design.format, mode, b));
  OperationBin bin =
      bin_of_product(design.out_format, mode, detail::apply_core(design.core, factors));
  bin.a = class_of(design, a);
  bin.b = class_of(design, b);
  return bin;
}

std::string to_string(const OperationBin& bin, Unit unit) {
  constexpr std::array cases{
      "no rounding", "exact", "below half",     "even tie",          "odd tie",
      "above half",  "carry", "as toward zero", "above toward zero", "below toward zero"};
  const Mode mode = mode_at(bin.mode);
  return fmt::format("{}{}; {} {}; {}; flags {:02X}", name_of(bin.a),
                     unit == Unit::mul ? std::string{" x "} + name_of(bin.b) : "",
                     to_string(mode.rounding), to_string(mode.denormals),
                     cases[static_cast<std::size_t>(bin.rounding)], bin.flags);
}

HandshakeBin bin_of(int inside, int stages, const Inputs& in, const Outputs& out) {
  const Fill fill = inside == 0 ? Fill::empty : inside < stages ? Fill::partly_full : Fill::full;
  return {fill, !in.rst_n, in.valid, in.ready, out.valid};
}

std::string to_string(const HandshakeBin& bin) {
  constexpr std::array fills{"empty", "partly full", "full"};
  return fmt::format("{}; rst_ni {:d}; valid_i {:d}; ready_i {:d}; valid_o {:d}",
                     fills[static_cast<std::size_t>(bin.fill)], !bin.reset, bin.valid_i,
                     bin.ready_i, bin.valid_o);
}

}  // namespace axfp
