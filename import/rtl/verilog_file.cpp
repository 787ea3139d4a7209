#include "import/rtl/verilog_file.hpp"

#include <algorithm>

#include "support/error.hpp"

namespace axfp::frontend {

// VerilogFile's constructor is in syntax.cpp, with the other questions to slang.

std::string edited_text(std::string_view text, const Edits& edits) {
  std::string edited;
  std::size_t copied = 0;
  for (const auto& [offset, length, replacement] : edits) {
    if (offset < copied) continue;
    edited.append(text, copied, offset - copied).append(replacement);
    edited.append(std::ranges::count(text.substr(offset, length), '\n'), '\n');
    copied = offset + length;
  }
  return edited.append(text, copied);
}

std::string without_byte_order_mark(std::string text, const std::filesystem::path& path) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    throw InputError{"{} starts with the byte-order mark of UTF-16: save it as UTF-8",
                     path.string()};
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

}  // namespace axfp::frontend
