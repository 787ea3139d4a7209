#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace axfp {

/// A binary floating-point format: a sign, an exponent field and a fraction field.
struct Format {
  static constexpr int min_exponent_bits = 2;
  static constexpr int max_exponent_bits = 11;
  static constexpr int max_fraction_bits = 52;

  int exponent_bits = 8;
  int fraction_bits = 23;
  /// e4m3fn's layout: no infinity, and only the all-ones magnitude is a NaN.
  bool finite_only = false;

  constexpr int width() const { return 1 + exponent_bits + fraction_bits; }
  constexpr int bias() const { return (1 << (exponent_bits - 1)) - 1; }
  /// The exponent of the smallest normal value.
  constexpr int min_exponent() const { return 1 - bias(); }

  constexpr std::uint64_t sign_mask() const { return std::uint64_t{1} << (width() - 1); }
  constexpr std::uint64_t magnitude_mask() const { return sign_mask() - 1; }
  constexpr std::uint64_t mask() const { return sign_mask() | magnitude_mask(); }
  constexpr std::uint64_t min_normal() const { return std::uint64_t{1} << fraction_bits; }
  constexpr std::uint64_t fraction_mask() const { return min_normal() - 1; }
  constexpr std::uint64_t quiet_bit() const { return min_normal() >> 1; }
  constexpr std::uint64_t max_finite() const {
    return magnitude_mask() - (finite_only ? 1 : min_normal());
  }
  constexpr std::uint64_t canonical_nan() const { return (max_finite() + 1) | quiet_bit(); }

  constexpr bool sign(std::uint64_t bits) const { return (bits & sign_mask()) != 0; }
  constexpr int exponent_field(std::uint64_t bits) const {
    return static_cast<int>((bits & magnitude_mask()) >> fraction_bits);
  }
  constexpr std::uint64_t fraction_field(std::uint64_t bits) const {
    return bits & fraction_mask();
  }
  constexpr bool is_nan(std::uint64_t bits) const {
    return (bits & magnitude_mask()) > max_finite() + (finite_only ? 0 : 1);
  }

  constexpr bool is_valid() const {
    if (finite_only) return exponent_bits == 4 && fraction_bits == 3;
    return exponent_bits >= min_exponent_bits && exponent_bits <= max_exponent_bits &&
           fraction_bits >= 1 && fraction_bits <= max_fraction_bits;
  }

  friend constexpr bool operator==(const Format&, const Format&) = default;
};

inline constexpr Format fp64{11, 52};
inline constexpr Format fp32{8, 23};
inline constexpr Format tf32{8, 10};
inline constexpr Format bf16{8, 7};
inline constexpr Format fp16{5, 10};
inline constexpr Format e4m3fn{4, 3, true};

namespace detail {

inline constexpr std::array<std::pair<std::string_view, Format>, 6> named_formats{{
    {"fp64", fp64},
    {"fp32", fp32},
    {"tf32", tf32},
    {"bf16", bf16},
    {"fp16", fp16},
    {"e4m3fn", e4m3fn},
}};

inline bool parse_whole(std::string_view digits, int& value) {
  const char* last = digits.data() + digits.size();
  const auto [end, error] = std::from_chars(digits.data(), last, value);
  return error == std::errc{} && end == last;
}

}  // namespace detail

inline std::string to_string(Format format) {
  for (const auto& [name, named] : detail::named_formats) {
    if (format == named) return std::string{name};
  }
  return 'e' + std::to_string(format.exponent_bits) + 'm' + std::to_string(format.fraction_bits);
}

/// Throws std::invalid_argument unless the units can work in `format`.
inline void validate(Format format) {
  if (format.is_valid()) return;
  throw std::invalid_argument{
      format.finite_only ? "e4m3fn is the only format without infinities"
                         : "format " + to_string(format) +
                               " is out of range: eXmY takes X from 2 to 11 and Y from 1 to 52"};
}

/// Reads a name such as "bf16", or "eXmY". Throws std::invalid_argument for anything else.
inline Format parse_format(std::string_view text) {
  for (const auto& [name, named] : detail::named_formats) {
    if (text == name) return named;
  }
  Format format;
  const std::size_t m = text.find('m');
  if (!text.starts_with('e') || m == std::string_view::npos ||
      !detail::parse_whole(text.substr(1, m - 1), format.exponent_bits) ||
      !detail::parse_whole(text.substr(m + 1), format.fraction_bits)) {
    throw std::invalid_argument{"unknown format '" + std::string{text} +
                                "': use fp64, fp32, tf32, bf16, fp16, e4m3fn or eXmY"};
  }
  validate(format);
  return format;
}

}  // namespace axfp
