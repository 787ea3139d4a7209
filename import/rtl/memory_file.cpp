#include "import/rtl/memory_file.hpp"

#include <algorithm>
#include <cctype>

#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp::frontend {
namespace {

bool is_memory_word(std::string_view word, Radix radix) {
  if (word.starts_with('@'))
    return word.size() > 1 && word.find_first_not_of("0123456789abcdefABCDEF_", 1) == word.npos;
  return word.find_first_not_of(radix == Radix::hex ? "0123456789abcdefABCDEF_xXzZ?"
                                                    : "01_xXzZ?") == word.npos;
}

}  // namespace

std::string plain_memory_text(std::string_view text, Radix radix,
                              const std::filesystem::path& path) {
  std::string plain;
  const auto refuse = [&](const std::string& cause) {
    if (radix == Radix::unknown) return;
    throw InputError{"{}:{}: {}", path.string(), 1 + std::ranges::count(plain, '\n'), cause};
  };
  while (!text.empty()) {
    std::size_t length = 1;
    if (text.starts_with("//")) {
      length = text.find('\n');
    } else if (text.starts_with("/*")) {
      length = std::min(text.find("*/", 2), text.size()) + 2;
      if (length > text.size()) refuse("this comment is never closed");
      plain.append(std::ranges::count(text.substr(0, length), '\n'), '\n') += ' ';
    } else if (std::isspace(static_cast<unsigned char>(text[0])) != 0) {
      plain += text[0] == '\n' ? '\n' : ' ';
    } else {
      const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n\f\v/", 1));
      if (!is_memory_word(word, radix)) {
        refuse(fmt::format("'{}' is no {}", excerpt(word),
                           radix == Radix::hex ? "hex number, as $readmemh needs"
                                               : "binary number, as $readmemb needs"));
      }
      plain += word;
      length = word.size();
    }
    text.remove_prefix(std::min(length, text.size()));
  }
  return plain + '\n';
}

}  // namespace axfp::frontend
