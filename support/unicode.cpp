#include "support/unicode.hpp"

#include <boost/nowide/utf/utf.hpp>

#include "support/error.hpp"
#include "support/files.hpp"

namespace axfp {
namespace {

std::string escaping_bytes(std::string_view text, bool (*is_kept)(char32_t)) {
  namespace utf = boost::nowide::utf;
  std::string result;
  for (const auto* at = text.begin(); at != text.end();) {
    const auto* next = at;
    const utf::code_point code = utf::utf_traits<char>::decode(next, text.end());
    if (code != utf::illegal && code != utf::incomplete && is_kept(code)) {
      result.append(at, next);
      at = next;
    } else {
      result += fmt::format("\\x{:02X}", static_cast<unsigned char>(*at++));
    }
  }
  return result;
}

}  // namespace

std::string_view without_byte_order_mark(std::string_view text) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    throw InputError{"this is UTF-16 or UTF-32, by its byte-order mark: save it as UTF-8"};
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::string read_text(const fs::path& path, std::size_t max_bytes) {
  std::string text = read_file(path, max_bytes);
  try {
    text.erase(0, text.size() - without_byte_order_mark(text).size());
  } catch (const InputError& error) {
    throw InputError{"{}: {}", path.string(), error.what()};
  }
  return text;
}

std::string valid_utf8(std::string_view text) {
  return escaping_bytes(text, [](char32_t) { return true; });
}

std::string printable_utf8(std::string_view text) {
  return escaping_bytes(text, [](char32_t code) {
    const bool is_control = code < U' ' || (code >= 0x7F && code < 0xA0);
    return code == U'\n' || code == U'\t' || (!is_control && code != 0xFFFE && code != 0xFFFF);
  });
}

}  // namespace axfp
