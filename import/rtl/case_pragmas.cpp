#include "import/rtl/case_pragmas.hpp"

#include <fmt/format.h>

#include <regex>

#include "import/rtl/pragmas.hpp"

namespace axfp::frontend {
namespace {

struct CasePromises {
  bool is_parallel = false;
  bool is_full = false;

  bool any() const { return is_parallel || is_full; }

  CasePromises& operator|=(CasePromises other) {
    is_parallel |= other.is_parallel;
    is_full |= other.is_full;
    return *this;
  }

  std::string_view as_keyword() const {
    return is_parallel ? (is_full ? "unique" : "unique0") : (is_full ? "priority" : "");
  }

  std::string as_attributes() const {
    return fmt::format("{}{}", is_parallel ? "(* parallel_case *)" : "",
                       is_full ? "(* full_case *)" : "");
  }
};

bool is_case(const Token& token) { return token.is_one_of("case casex casez"); }

CasePromises promises_of(const Comment& comment) {
  static const std::regex pragma{fmt::format(R"(^\s*(?:{}|verilator)\s)", pragma_vendors)};
  // "ambit synthesis case = full, parallel"
  static const std::regex as_list{R"(\bcase\s*=)"};
  const std::string& text = comment.start;
  if (text.find("case") == text.npos || !std::regex_search(text, pragma)) return {};
  const std::string suffix = std::regex_search(text, as_list) ? "" : "_case";
  return {text.find("parallel" + suffix) != text.npos, text.find("full" + suffix) != text.npos};
}

/// Those of the attributes just before the token at `at`.
CasePromises promises_in_attributes(TokenSpan tokens, std::size_t at) {
  CasePromises promises;
  while (token_at(tokens, at - 1) == ")" && token_at(tokens, at - 2) == "*") {
    for (--at; at > 0 && tokens[at] != "("; --at) {
      if (token_at(tokens, at + 1) == "=" && token_at(tokens, at + 2).text.ends_with('0')) continue;
      promises |= {tokens[at] == "parallel_case", tokens[at] == "full_case"};
    }
  }
  return promises;
}

/// The index of the first item of the case at `at`. Pragmas stand between its expression and that.
std::size_t first_item(TokenSpan tokens, std::size_t at) {
  at = after_brackets(tokens, at + 1);
  while (token_at(tokens, at).is_one_of("inside `ifdef `ifndef `elsif `else `endif"))
    at += tokens[at].is_one_of("`ifdef `ifndef `elsif") ? 2 : 1;
  return std::min(at, tokens.size());
}

/// Whether an item has several labels, and those are conditions or may have wildcards.
bool may_match_an_item_twice(TokenSpan tokens, std::size_t at) {
  const bool has_plain_labels = tokens[at] == "case" &&
                                token_at(tokens, at + 2).kind != Token::number &&
                                token_at(tokens, after_brackets(tokens, at + 1)) != "inside";
  if (has_plain_labels) return false;
  int depth = 1;
  for (++at; at < tokens.size() && depth > 0;) {
    if (depth == 1 && tokens[at] == ",") return true;
    depth += int{is_case(tokens[at])} - int{tokens[at] == "endcase"};
    at = tokens[at].is_one_of("( [ {") ? after_brackets(tokens, at) : at + 1;
  }
  return false;
}

void respell(const VerilogFile& file, std::size_t at, Edits& edits) {
  const TokenSpan tokens = file.tokens;
  const Token& before = token_at(tokens, at - 1);
  const bool has_keyword = before.is_one_of("unique unique0 priority");
  // A macro may stand for a keyword, and a second one would be a syntax error.
  const bool may_hide_keyword = before.kind == Token::directive;
  const std::size_t first = has_keyword ? at - 1 : at;

  CasePromises commented;
  for (std::size_t k = after_brackets(tokens, at + 1); k <= first_item(tokens, at); ++k) {
    for (const Comment& comment : comments_before(file, k)) {
      const CasePromises own = promises_of(comment);
      commented |= own;
      if (own.any() && !may_hide_keyword)
        edits[comment.body.data() - file.text.data()] = {comment.body.size(), " "};
    }
  }
  CasePromises simulated{before.is_one_of("unique unique0"), before.is_one_of("unique priority")};
  simulated |= commented;
  simulated |= promises_in_attributes(tokens, first);
  simulated.is_parallel = simulated.is_parallel && !may_match_an_item_twice(tokens, at);

  const std::string_view written = has_keyword ? before.text : "";
  const std::string_view keyword = may_hide_keyword ? "" : simulated.as_keyword();
  if (!commented.any() && keyword == written) return;
  edits[tokens[first].offset()] = {written.size(),
                                   fmt::format(" `ifdef {} {} {} `else {} `endif ", yosys_macro,
                                               commented.as_attributes(), written, keyword)};
}

}  // namespace

void spell_out_case_pragmas(const VerilogFile& file, Edits& edits) {
  const TokenSpan tokens = file.tokens;
  bool has_loose_pragma = false;
  for (std::size_t at = 0; at <= tokens.size(); ++at) {
    for (const Comment& comment : comments_before(file, at))
      has_loose_pragma |= promises_of(comment).any();
    if (!is_case(token_at(tokens, at)) || token_at(tokens, at + 1) != "(") continue;
    respell(file, at, edits);
    at = first_item(tokens, at);
  }
  if (has_loose_pragma) edits[file.text.size()].text += fmt::format("\n// {}", loose_pragma_mark);
}

}  // namespace axfp::frontend
