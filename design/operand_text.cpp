#include "design/operand_text.hpp"

#include "design/real.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

using Kind = OperandType::Kind;

bool is_all_hex(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos;
}

/// Whether a decimal has the digits and the length of a bit pattern, as 3E00 and 4000 have.
bool looks_like_bits(const std::string& text, Format format) {
  const std::size_t digits = (format.width() + 3) / 4;
  const bool is_as_long = text.size() == digits || text.size() == 4 || text.size() == 8;
  return is_all_hex(text) && text.size() > 1 && (is_as_long || text.starts_with('0'));
}

[[noreturn]] void refuse_operand(const std::string& text) {
  if (is_all_hex(text))
    throw InputError{"'{0}' is no operand: a bit pattern starts with 0x, as in 0x{0}",
                     excerpt(text)};
  throw InputError{
      "'{}' is no operand{}: give a value such as 1.5, -2e-40, 0x1.8p0, inf or nan, or a bit "
      "pattern "
      "such as 0x3fc00000",
      excerpt(text),
      text.find(',') != std::string::npos ? ", since decimals take a point, not a comma" : ""};
}

std::string without_sign(const std::string& text) {
  return text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
}

/// A hexadecimal number with a point or an exponent is a value, as in C.
bool is_meant_as_pattern(const std::string& text) {
  return has_hex_prefix(without_sign(text)) && text.find_first_of(".pP") == std::string::npos;
}

std::uint64_t parse_pattern(const std::string& text, OperandType type) {
  if (!has_hex_prefix(text) || !is_all_hex(text.substr(2))) {
    throw InputError{"'{}' is no bit pattern, which is 0x and hex digits with no sign",
                     excerpt(text)};
  }
  const auto bits = parse_number(text);
  if (!bits || *bits > type.mask()) {
    throw InputError{"{} is too wide for the {} bits of {}", excerpt(text), type.width(),
                     to_string(type)};
  }
  return *bits;
}

std::uint64_t parse_random_bits(const std::string& text, OperandType type) {
  const auto bits = parse_number(text);
  if (!bits || *bits > type.mask()) {
    throw InputError{"the random operand is a whole number from 0 to {}, not '{}'", type.mask(),
                     excerpt(text)};
  }
  return *bits;
}

std::uint64_t parse_integer(const std::string& text, OperandType type) {
  const bool is_signed = type.kind() == Kind::signed_integer;
  const std::uint64_t highest = is_signed ? type.mask() / 2 : type.mask();
  const std::uint64_t most_negative = is_signed ? highest + 1 : 0;
  const bool is_negative = text.starts_with('-');
  const auto magnitude = parse_digits(without_sign(text), 10);
  if (!magnitude || *magnitude > (is_negative ? most_negative : highest)) {
    throw InputError{"an operand in {} is a whole number from {}{} to {}, not '{}'",
                     to_string(type),
                     is_signed ? "-" : "",
                     most_negative,
                     highest,
                     excerpt(text)};
  }
  return (is_negative ? -*magnitude : *magnitude) & type.mask();
}

Real parse_value(const std::string& text) {
  Real value;
  char* end = nullptr;
  round_to_odd(value, mpfr_strtofr(value.get(), text.c_str(), &end,
                                   has_hex_prefix(without_sign(text)) ? 16 : 10, MPFR_RNDZ));
  if (text.empty() || *end != '\0') refuse_operand(text);
  return value;
}

/// A scale is not rounded: the nearest one may be a third away.
std::uint64_t parse_scale(const std::string& text, OperandType type) {
  const Real value = parse_value(text);
  for (std::uint64_t code = 0; code <= type.mask(); ++code) {
    const Real scale = to_real(type, code);
    if (mpfr_nan_p(scale.get()) != 0 ? mpfr_nan_p(value.get()) != 0
                                     : mpfr_equal_p(scale.get(), value.get()) != 0)
      return code;
  }
  throw InputError{"{} is none of the scales of {}", excerpt(text), to_string(type)};
}

std::uint64_t parse_float(const std::string& text, Format format, bool saturates,
                          const Context& context) {
  const Real value = parse_value(text);
  if (looks_like_bits(text, format)) {
    context.notice(
        fmt::format("{0} is read as the decimal number {1}; for a bit pattern, write 0x{0}", text,
                    value.to_string(17)));
  }
  if (mpfr_nan_p(value.get()) != 0 && !format.has_nan())
    throw InputError{"{} has no NaN", to_string(format)};
  Result nearest = round_real(value, format, {Rounding::nearest, Denormals::allow});
  if ((nearest.flags & flag::overflow) != 0 ||
      (mpfr_inf_p(value.get()) != 0 && !format.has_infinity())) {
    if (saturates)
      nearest.bits =
          format.max_finite() | (mpfr_signbit(value.get()) != 0 ? format.sign_mask() : 0);
    context.notice(fmt::format("{} overflows {}, and is read as {}", excerpt(text),
                               to_string(format), to_real(format, nearest.bits).to_string(7)));
  }
  return nearest.bits;
}

}  // namespace

std::string to_string(OperandType type) {
  switch (type.kind()) {
    case Kind::bits: return counted(type.width(), "bit");
    case Kind::unsigned_integer: return fmt::format("uint{}", type.width());
    case Kind::signed_integer: return fmt::format("int{}", type.width());
    case Kind::e8m0: return "e8m0";
    case Kind::ue4m3: return "ue4m3";
    case Kind::floating: break;
  }
  return to_string(type.format());
}

std::uint64_t parse_operand(const std::string& text, OperandType type, bool saturates,
                            const Context& context) {
  if (type.kind() == Kind::bits) return parse_random_bits(text, type);
  if (is_meant_as_pattern(text)) return parse_pattern(text, type);
  if (type.is_integer()) return parse_integer(text, type);
  if (type.kind() != Kind::floating) return parse_scale(text, type);
  return parse_float(text, type.format(), saturates, context);
}

}  // namespace axfp
