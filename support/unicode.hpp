// Text as users' editors save it, and file names, which are any bytes.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace axfp {

/// Less the UTF-8 byte-order mark at its start. Throws InputError for UTF-16's or UTF-32's.
std::string_view without_byte_order_mark(std::string_view text);

/// read_file, and then the same.
std::string read_text(const std::filesystem::path& path, std::size_t max_bytes);

/// Each byte that is no part of UTF-8 becomes the four characters \xE9.
std::string valid_utf8(std::string_view text);

/// So do control characters other than line feeds and tabs, and what else XML has no place for.
std::string printable_utf8(std::string_view text);

}  // namespace axfp
