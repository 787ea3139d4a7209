// Handles text as users' editors save it, and file names, which may hold any bytes.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace axfp {

/// The text without a leading UTF-8 byte-order mark. Throws InputError if it starts with the mark
/// of UTF-16 or UTF-32.
std::string_view without_byte_order_mark(std::string_view text);

/// Reads a file as read_file() does, and drops its byte-order mark.
std::string read_text(const std::filesystem::path& path, std::size_t max_bytes);

/// Replaces each byte that is not valid UTF-8 with an escape such as \xE9.
std::string valid_utf8(std::string_view text);

/// Like valid_utf8(), but also escapes what XML forbids, such as control characters other than line
/// feeds and tabs.
std::string printable_utf8(std::string_view text);

}  // namespace axfp
