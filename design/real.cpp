#include "design/real.hpp"

#include <algorithm>
#include <array>

#include "design/operation.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

mpfr_rnd_t to_mpfr(Rounding rounding) {
  constexpr std::array directions{MPFR_RNDN, MPFR_RNDZ, MPFR_RNDD, MPFR_RNDU};
  return directions.at(static_cast<std::size_t>(rounding));
}

/// The e with 2^e <= |value| < 2^(e + 1).
long binade_of(const Real& value) { return mpfr_get_exp(value.get()) - 1; }

/// The exponent of the format's last place at this value.
long last_place(const Real& value, Format format) {
  return std::max<long>(binade_of(value), format.min_exponent()) - format.fraction_bits;
}

bool is_all_hex(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos;
}

/// Whether a decimal has the digits and the length of a bit pattern, as 3E00 and 4000 have.
bool looks_like_bits(const std::string& text, Format format) {
  const std::size_t digits = (format.width() + 3) / 4;
  const bool is_as_long = text.size() == digits || text.size() == 4 || text.size() == 8;
  return is_all_hex(text) && text.size() > 1 && (is_as_long || text.starts_with('0'));
}

std::uint64_t parse_plain_bits(const std::string& text, Format format) {
  const auto bits = parse_number(text);
  if (!bits || *bits > format.mask()) {
    throw InputError{"the random operand is a whole number from 0 to {}, not '{}'", format.mask(),
                     excerpt(text)};
  }
  return *bits;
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

}  // namespace

std::string Real::to_string(int digits) const {
  std::array<char, 128> text{};
  mpfr_snprintf(text.data(), text.size(), "%.*Rg", digits, value_);
  return text.data();
}

Real to_real(Format format, std::uint64_t bits) {
  Real value;
  if (format.is_nan(bits)) return value;
  const int field = format.exponent_field(bits);
  if ((bits & format.magnitude_mask()) > format.max_finite()) {
    mpfr_set_inf(value.get(), 1);
  } else {
    mpfr_set_uj_2exp(value.get(),
                     format.fraction_field(bits) + (field > 0 ? format.min_normal() : 0),
                     std::max(field, 1) - format.bias() - format.fraction_bits, MPFR_RNDN);
  }
  if (format.sign(bits)) mpfr_neg(value.get(), value.get(), MPFR_RNDN);
  return value;
}

Result round_real(const Real& value, Format format, Mode mode) {
  if (mpfr_nan_p(value.get()) != 0) return {format.canonical_nan()};
  const bool negative = mpfr_signbit(value.get()) != 0;
  const std::uint64_t sign = negative ? format.sign_mask() : 0;
  const std::uint64_t zero = format.is_fnuz() ? 0 : sign;
  const std::uint64_t infinity = format.has_infinity() ? sign | (format.max_finite() + 1)
                                 : format.has_nan()    ? format.canonical_nan()
                                                       : sign | format.max_finite();
  if (!value.is_finite_nonzero()) return {mpfr_zero_p(value.get()) != 0 ? zero : infinity};

  const mpfr_rnd_t direction = to_mpfr(mode.rounding);
  Real unlimited{format.fraction_bits + 1};
  mpfr_set(unlimited.get(), value.get(), direction);
  if (mpfr_cmpabs(unlimited.get(), to_real(format, format.max_finite()).get()) > 0) {
    const bool away = direction == MPFR_RNDN || direction == (negative ? MPFR_RNDD : MPFR_RNDU);
    return {away ? infinity : sign | format.max_finite(), flag::overflow | flag::inexact};
  }
  const bool tiny = binade_of(unlimited) < format.min_exponent();
  constexpr std::uint8_t underflowed = flag::underflow | flag::inexact;
  if (tiny && mode.flushes()) return {zero, underflowed};

  const long place = last_place(value, format);
  Real units = value;
  mpfr_mul_2si(units.get(), units.get(), -place, MPFR_RNDN);
  const bool exact = mpfr_rint(units.get(), units.get(), direction) == 0;
  mpfr_abs(units.get(), units.get(), MPFR_RNDN);
  const std::uint64_t binades = place + format.fraction_bits - format.min_exponent();
  const std::uint64_t magnitude =
      binades * format.min_normal() + mpfr_get_uj(units.get(), MPFR_RNDN);
  return {magnitude == 0 ? zero : sign | magnitude, exact  ? std::uint8_t{0}
                                                    : tiny ? underflowed
                                                           : flag::inexact};
}

void round_to_odd(Real& value, int ternary) {
  if (ternary == 0 || !value.is_finite_nonzero()) return;
  if (mpfr_min_prec(value.get()) == mpfr_get_prec(value.get())) return;
  if (mpfr_signbit(value.get()) != 0) return mpfr_nextbelow(value.get());
  mpfr_nextabove(value.get());
}

Deviation deviation(const Real& result, const Real& truth, Format format) {
  Real error;
  Real ulps;
  mpfr_sub(error.get(), result.get(), truth.get(), MPFR_RNDN);
  mpfr_mul_2si(ulps.get(), error.get(), -last_place(truth, format), MPFR_RNDN);
  mpfr_div(error.get(), error.get(), truth.get(), MPFR_RNDN);
  return {mpfr_get_d(ulps.get(), MPFR_RNDN), mpfr_get_d(error.get(), MPFR_RNDN)};
}

std::uint64_t parse_operand(const std::string& text, Format format, bool saturates,
                            const Context& context) {
  if (is_plain_bits(format)) return parse_plain_bits(text, format);
  const bool has_sign = text.starts_with('-') || text.starts_with('+');
  const std::string body = text.substr(has_sign ? 1 : 0);
  if (has_hex_prefix(body) && body.find_first_of(".pP") == std::string::npos) {
    if (has_sign || !is_all_hex(body.substr(2))) {
      throw InputError{"'{}' is no bit pattern, which is 0x and hex digits with no sign",
                       excerpt(text)};
    }
    const auto bits = parse_number(body);
    if (!bits || *bits > format.mask()) {
      throw InputError{"{} is too wide for the {} bits of {}", excerpt(text), format.width(),
                       to_string(format)};
    }
    return *bits;
  }

  Real value;
  char* end = nullptr;
  round_to_odd(value, mpfr_strtofr(value.get(), text.c_str(), &end, has_hex_prefix(body) ? 16 : 10,
                                   MPFR_RNDZ));
  if (text.empty() || *end != '\0') refuse_operand(text);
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

}  // namespace axfp
