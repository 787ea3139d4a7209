#include "frontend/pragmas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp::frontend {
namespace {

constexpr std::string_view vendors =
    "(?:synthesis|synopsys|pragma|cadence|ambit|altera|xilinx|exemplar|synplify|magma|lattice)";
/// A pragma is at the start of its comment, and a regular expression must not run far.
constexpr std::size_t longest_pragma = 120;

/// The comments between two tokens, without their marks.
std::vector<std::string_view> comments_in(std::string_view gap) {
  std::vector<std::string_view> comments;
  for (auto at = gap.find('/'); at != gap.npos && at + 1 < gap.size(); at = gap.find('/', at)) {
    const bool is_block = gap[at + 1] == '*';
    const std::size_t end = std::min(gap.find(is_block ? "*/" : "\n", at + 2), gap.size());
    comments.push_back(gap.substr(at + 2, end - at - 2));
    at = end + (is_block ? 2 : 0);
  }
  return comments;
}

std::string_view gap_before(const VerilogFile& file, std::size_t at) {
  const Tokens& tokens = file.tokens;
  const std::size_t first = at == 0 ? 0 : tokens[at - 1].offset() + tokens[at - 1].text.size();
  const std::size_t end = at < tokens.size() ? tokens[at].offset() : file.text.size();
  return std::string_view{file.text}.substr(first, end - first);
}

void spell_out_region(const VerilogFile& file, std::string_view comment, Edits& edits) {
  // With an underscore any one word may come first. Without one, the comment must hold nothing but
  // the pragma, or it could be prose.
  static const std::regex joined{R"(\s*(?:\w+\s+)?(?:translate|synthesis|compile)_(off|on)\b)"};
  static const std::regex apart{fmt::format(
      R"(\s*(?:{0}\s+(?:translate|synthesis)|(?:rtl_)?synthesis|translate)[ \t-]+(off|on)(?=\s*$))",
      vendors)};
  const std::string text = lower_case(comment.substr(0, longest_pragma));
  const std::size_t offset = comment.data() - file.text.data();
  if (text.find("read_comments_as_hdl") != std::string::npos &&
      std::regex_search(text, std::regex{fmt::format(R"(^\s*{}\s)", vendors)})) {
    throw InputError{
        "{}:{}: read_comments_as_HDL makes logic of comments, which only Quartus sees. Write it as "
        "code",
        file.path.string(), 1 + std::count(file.text.data(), comment.data(), '\n')};
  }
  if (text.find("off") == std::string::npos && text.find("on") == std::string::npos) return;
  std::smatch match;
  constexpr auto at_start = std::regex_constants::match_continuous;
  if (std::regex_search(text, match, joined, at_start) ||
      std::regex_search(text, match, apart, at_start)) {
    edits[offset] = {static_cast<std::size_t>(match.length()),
                     fmt::format(" synthesis translate_{} ", match.str(1))};
  }
}

/// The comment stands after the case's expression, as in `case (x) // synopsys parallel_case`.
void spell_out_case_pragmas(const VerilogFile& file, std::size_t at, Edits& edits) {
  static const std::regex pragma{fmt::format(R"(^\s*{}\s)", vendors)};
  static const std::regex ambit{R"(\bcase\s*=)"};
  const TokenSpan tokens = file.tokens;
  Words attributes;
  for (const std::string_view comment :
       comments_in(gap_before(file, after_brackets(tokens, at + 1)))) {
    const std::string text = lower_case(comment.substr(0, longest_pragma));
    if (!std::regex_search(text, pragma)) continue;
    for (const std::string promise : {"full", "parallel"}) {
      if (text.find(std::regex_search(text, ambit) ? promise : promise + "_case") != text.npos)
        attributes.push_back(promise + "_case");
    }
  }
  if (attributes.empty()) return;
  const bool is_qualified = token_at(tokens, at - 1).is_one_of("unique unique0 priority");
  insert_if_defined(yosys_macro, tokens[is_qualified ? at - 1 : at],
                    fmt::format("(* {} *)", fmt::join(attributes, ", ")), edits);
}

}  // namespace

void spell_out_pragmas(const VerilogFile& file, Edits& edits) {
  for (std::size_t at = 0; at <= file.tokens.size(); ++at) {
    for (const std::string_view comment : comments_in(gap_before(file, at)))
      spell_out_region(file, comment, edits);
    if (token_at(file.tokens, at).is_one_of("case casex casez") &&
        token_at(file.tokens, at + 1) == "(")
      spell_out_case_pragmas(file, at, edits);
  }
}

}  // namespace axfp::frontend
