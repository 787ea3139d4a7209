#include "import/rtl/pragmas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <regex>

#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp::frontend {
namespace {

/// A comment that may start or end a skipped region.
struct RegionMark {
  std::string_view body;
  bool is_off = false;
  /// Whether it could be prose instead, as in "translate_off is not needed here".
  bool is_doubtful = false;
};

std::optional<RegionMark> region_mark(const Comment& comment) {
  static const std::regex sure{fmt::format(
      R"(^\s*{0}\s+(?:translate|synthesis|compile)_(off|on)\b)"
      R"(|^\s*(?:{0}\s+(?:translate|synthesis)|(?:rtl_)?synthesis|translate)[ \t_-]+(off|on)\s*$)",
      pragma_vendors)};
  static const std::regex doubtful{
      fmt::format(R"(^[\s/*-]*(?:\w+\s+)?(?:translate|synthesis|compile)_(off|on)\b)"
                  R"(|^[\s/*-]*{}\s+(?:translate|synthesis)[ \t-]+(off|on)\b)",
                  pragma_vendors)};
  const std::string& text = comment.start;
  if (text.find("off") == text.npos && text.find("on") == text.npos) return std::nullopt;
  std::smatch match;
  const bool is_sure = std::regex_search(text, match, sure);
  if (!is_sure && !std::regex_search(text, match, doubtful)) return std::nullopt;
  return RegionMark{comment.body, match.str(1) + match.str(2) == "off", !is_sure};
}

void refuse_code_in_comments(const VerilogFile& file, const Comment& comment) {
  static const std::regex pragma{fmt::format(R"(^\s*{}\s)", pragma_vendors)};
  if (comment.start.find("read_comments_as_hdl") == std::string::npos ||
      !std::regex_search(comment.start, pragma))
    return;
  throw InputError{
      "{}:{}: read_comments_as_HDL makes logic of comments, which only Quartus sees. Write it as "
      "code",
      file.path.string(), 1 + std::count(file.text.data(), comment.body.data(), '\n')};
}

}  // namespace

std::vector<Comment> comments_before(const VerilogFile& file, std::size_t index) {
  // A regular expression must not run far.
  constexpr std::size_t longest_pragma = 120;
  const Tokens& tokens = file.tokens;
  const std::size_t first =
      index == 0 ? 0 : tokens[index - 1].offset() + tokens[index - 1].text.size();
  const std::size_t last = index < tokens.size() ? tokens[index].offset() : file.text.size();
  const std::string_view gap = std::string_view{file.text}.substr(first, last - first);
  std::vector<Comment> comments;
  for (auto at = gap.find('/'); at != gap.npos && at + 1 < gap.size(); at = gap.find('/', at)) {
    const bool is_block = gap[at + 1] == '*';
    const std::size_t end = std::min(gap.find(is_block ? "*/" : "\n", at + 2), gap.size());
    const std::string_view body = gap.substr(at + 2, end - at - 2);
    comments.push_back({body, lower_case(body.substr(0, longest_pragma))});
    at = end + (is_block ? 2 : 0);
  }
  return comments;
}

void spell_out_skipped_regions(const VerilogFile& file, Edits& edits) {
  std::vector<RegionMark> marks;
  for (std::size_t at = 0; at <= file.tokens.size(); ++at) {
    for (const Comment& comment : comments_before(file, at)) {
      refuse_code_in_comments(file, comment);
      if (const auto mark = region_mark(comment)) marks.push_back(*mark);
    }
  }
  // A doubtful mark counts only as one of a pair.
  bool is_skipping = false;
  for (std::size_t k = 0; k < marks.size(); ++k) {
    const auto& [body, is_off, is_doubtful] = marks[k];
    const bool is_paired = is_off ? k + 1 < marks.size() && !marks[k + 1].is_off : is_skipping;
    const bool counts = is_paired || !is_doubtful;
    if (counts) is_skipping = is_off;
    edits[body.data() - file.text.data()] = {
        body.size(), counts ? fmt::format(" synthesis translate_{} ", is_off ? "off" : "on") : " "};
  }
}

}  // namespace axfp::frontend
