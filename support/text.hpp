// Small helpers for text: parsing numbers, wording messages, quoting for a shell, and hashing.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace axfp {

/// The whole of `digits` as a number, or nothing if it is not one or needs more than 64 bits.
std::optional<std::uint64_t> parse_digits(std::string_view digits, int base);

bool has_hex_prefix(std::string_view text);

/// Decimal, or hex after 0x.
std::optional<std::uint64_t> parse_number(std::string_view text);

/// "1,234,567".
std::string with_commas(std::uint64_t number);

/// "1 case", "2,000 cases".
std::string counted(std::uint64_t number, std::string_view noun);

std::string lower_case(std::string_view text);

/// Untrusted text, made short and printable for a message.
std::string excerpt(std::string_view text);

std::vector<std::string> split(std::string_view text, char separator);

using Words = std::vector<std::string>;
Words operator+(Words first, const Words& second);

/// "a", "a or b", "a, b or c".
std::string alternatives(Words names);

/// Words joined so that a POSIX shell splits them back.
std::string shell_line(const std::vector<std::string>& words);

/// A 128-bit hash of the parts, as 32 hex digits. Their boundaries count: {"ab", "c"} and {"a",
/// "bc"} differ.
std::string content_hash(const std::vector<std::string_view>& parts);

/// The items' bytes, as they lie in memory.
template <class T>
std::string_view bytes_of(std::span<const T> items) {
  static_assert(std::is_trivially_copyable_v<T>);
  return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

}  // namespace axfp
