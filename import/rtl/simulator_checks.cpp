#include "import/rtl/simulator_checks.hpp"

#include <fmt/format.h>

#include "import/rtl/assignments.hpp"
#include "support/text.hpp"

namespace axfp::frontend {
namespace {

std::string on_one_line(TokenSpan tokens, std::size_t first, std::size_t end) {
  std::string text;
  for (const Token& token : tokens.subspan(first, end - first))
    text += fmt::format("{}{}", token.gap == Token::none ? "" : " ", token.text);
  return text;
}

/// Puts `if (the promise is broken) CASE else` in place of the qualifier at `at`, where CASE is a
/// case statement with that qualifier, whose items are the conditions.
void spell_out_qualified_if(TokenSpan tokens, std::size_t at, Edits& edits) {
  Words conditions;
  std::size_t next = at + 1;
  bool has_else = true;
  while (has_else && token_at(tokens, next) == "if") {
    const std::size_t body = after_brackets(tokens, next + 1);
    conditions.push_back('|' + on_one_line(tokens, next + 1, body));
    next = end_of_branch(tokens, body);
    has_else = token_at(tokens, next++) == "else";
  }
  const std::string matches = fmt::format("int'({})", fmt::join(conditions, ") + int'("));
  Words faults{"1'b0"};
  if (tokens[at] != "priority") faults.push_back(matches + " > 1");
  if (tokens[at] != "unique0" && !has_else) faults.push_back(matches + " == 0");
  replace_if_defined(
      checks_macro, tokens[at],
      fmt::format("if ({}) {} case (1'b1) {}: ; {} endcase else", fmt::join(faults, " || "),
                  tokens[at].text, fmt::join(conditions, ": ; "), has_else ? "default: ;" : ""),
      edits);
}

/// `open` is the bracket after `assert property`. "a |-> b" becomes "(a) ? b : 1", and "a |=> b"
/// the same with a's past.
void spell_out_implication(TokenSpan tokens, std::size_t open, Edits& edits) {
  std::size_t close = after_brackets(tokens, open) - 1;
  std::size_t first = open + 1;
  if (token_at(tokens, first) == "@") first = after_brackets(tokens, first + 1);
  std::string is_enabled;
  if (token_at(tokens, first) == "disable") {
    const std::size_t condition = first + 2;
    first = after_brackets(tokens, condition);
    is_enabled = fmt::format("!{} && ", on_one_line(tokens, std::min(condition, first), first));
  }
  while (token_at(tokens, first) == "(" && after_brackets(tokens, first) == close) {
    ++first;
    --close;
  }
  for (std::size_t at = first; at + 2 < close;) {
    if (tokens[at] != "|" || !tokens[at + 1].is_one_of("- =") || tokens[at + 2] != ">") {
      at = tokens[at].is_one_of("( [ {") ? after_brackets(tokens, at) : at + 1;
      continue;
    }
    const bool is_next_cycle = tokens[at + 1] == "=";
    insert_if_defined(checks_macro, tokens[first],
                      is_next_cycle ? fmt::format("$past({}(", is_enabled) : "((", edits);
    const Token arrow{{tokens[at].text.data(), 3}, Token::symbol, Token::blank, tokens[at].file};
    replace_if_defined(checks_macro, arrow, ")) ? (", edits);
    insert_if_defined(checks_macro, tokens[close], ") : 1'b1", edits);
    return;
  }
}

}  // namespace

void spell_out_simulator_checks(TokenSpan tokens, Edits& edits) {
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    const Token& next = tokens[at + 1];
    if (tokens[at].kind == Token::keyword && tokens[at].is_one_of("unique unique0 priority") &&
        next == "if") {
      spell_out_qualified_if(tokens, at, edits);
    } else if (tokens[at] == "property" && next == "(") {
      spell_out_implication(tokens, at + 1, edits);
    } else if (tokens[at] == "$isunknown" && next == "(") {
      // Verilator has no X, so there the answer is always no.
      replace_if_defined(checks_macro, tokens[at], "(1'b0 && $bits", edits);
      insert_if_defined(checks_macro, tokens[after_brackets(tokens, at + 1) - 1], ")", edits);
    }
  }
}

}  // namespace axfp::frontend
