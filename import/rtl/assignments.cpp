#include "import/rtl/assignments.hpp"

#include <algorithm>
#include <map>

namespace axfp::frontend {
namespace {

struct VariableUse {
  std::vector<const Token*> signs;
  bool is_read = false;

  bool has_only(std::string_view sign) const {
    return !signs.empty() && std::ranges::all_of(signs, [&](auto* own) { return *own == sign; });
  }
};

using VariableUses = std::map<std::string_view, VariableUse>;

/// Every mention but as the target of a plain assignment counts as a read.
VariableUses uses_in(TokenSpan statements) {
  VariableUses uses;
  int brackets = 0;
  bool is_value = false;
  for (std::size_t at = 0; at < statements.size(); ++at) {
    const Token& token = statements[at];
    brackets += int{token.is_one_of("( [ {")} - int{token.is_one_of(") ] }")};
    if (brackets == 0 && token.is_one_of("; = <=")) is_value = token != ";";
    if (token.kind != Token::name) continue;
    std::size_t next = at + 1;
    while (token_at(statements, next) == "[") next = after_brackets(statements, next);
    if (brackets == 0 && !is_value && token_at(statements, next).is_one_of("= <=")) {
      uses[token.text].signs.push_back(&statements[next]);
    } else {
      uses[token.text].is_read = true;
    }
  }
  return uses;
}

/// A macro, a task or a function may read anything, and a wait lets others see the difference.
bool is_plain(TokenSpan statements) {
  for (std::size_t at = 0; at < statements.size(); ++at) {
    const Token& token = statements[at];
    const bool stands_alone = token_at(statements, at + 1) == ";" &&
                              token_at(statements, at - 1).is_one_of("; begin end else )");
    const bool is_call =
        token.kind == Token::name && (token_at(statements, at + 1) == "(" || stands_alone);
    if (is_call || token.kind == Token::directive || token.is_one_of("@ wait")) return false;
  }
  return true;
}

std::size_t end_of_block(TokenSpan tokens, std::size_t at) {
  for (int depth = 0; at < tokens.size();) {
    const Token& token = tokens[at];
    at = token == "(" ? after_brackets(tokens, at) : at + 1;
    depth += int{token.is_one_of("begin case casex casez fork")};
    depth -= int{token.is_one_of("end endcase join")};
    if (token == "endmodule" || (depth <= 0 && token.is_one_of("; end endcase join"))) break;
  }
  return at;
}

std::size_t end_of_statement(TokenSpan tokens, std::size_t at) {
  do at = end_of_block(tokens, at);
  while (token_at(tokens, at) == "else");
  return at;
}

std::vector<const Token*> flips_in_initial(TokenSpan process) {
  std::vector<const Token*> signs;
  if (!is_plain(process) || std::ranges::count(process, "#", &Token::text) > 0) return signs;
  for (const auto& [name, use] : uses_in(process)) {
    if (!use.is_read && use.has_only("<="))
      signs.insert(signs.end(), use.signs.begin(), use.signs.end());
  }
  return signs;
}

/// `always @(...) begin if (...) FIRST else REST end`, in which FIRST follows REST's way.
std::vector<const Token*> flips_in_reset(TokenSpan process) {
  if (token_at(process, 1) != "@" || token_at(process, 2) != "(") return {};
  std::size_t at = after_brackets(process, 2);
  const bool has_block = token_at(process, at) == "begin";
  if (has_block) at += token_at(process, at + 1) == ":" ? 3 : 1;
  if (token_at(process, at) != "if") return {};
  if (end_of_statement(process, at) + int{has_block} != process.size()) return {};
  const std::size_t start = after_brackets(process, at + 1);
  const std::size_t end = end_of_block(process, start);
  const TokenSpan first = process.subspan(start, end - start);
  if (token_at(first, 0) == "if" || token_at(process, end) != "else" || !is_plain(first)) return {};

  std::vector<const Token*> signs;
  VariableUses rest = uses_in(process.subspan(end));
  for (const auto& [name, use] : uses_in(first)) {
    const bool differs = (use.has_only("=") && rest[name].has_only("<=")) ||
                         (use.has_only("<=") && rest[name].has_only("="));
    if (differs && !use.is_read) signs.insert(signs.end(), use.signs.begin(), use.signs.end());
  }
  return signs;
}

}  // namespace

bool starts_process(const Token& token) {
  return token.kind == Token::keyword &&
         token.is_one_of("initial final always always_ff always_comb always_latch function task");
}

std::size_t end_of_process(TokenSpan tokens, std::size_t at) {
  if (!tokens[at].is_one_of("function task")) return end_of_statement(tokens, at);
  while (at < tokens.size() && !tokens[at].is_one_of("endfunction endtask endmodule")) ++at;
  return at;
}

std::size_t end_of_branch(TokenSpan tokens, std::size_t at) {
  if (token_at(tokens, at).is_one_of("unique unique0 priority")) ++at;
  if (token_at(tokens, at) != "if") return end_of_block(tokens, at);
  at = end_of_branch(tokens, after_brackets(tokens, at + 1));
  return token_at(tokens, at) == "else" ? end_of_branch(tokens, at + 1) : at;
}

std::vector<std::pair<const Token*, const Token*>> assignments_in(TokenSpan process) {
  std::vector<std::pair<const Token*, const Token*>> found;
  std::vector<const Token*> targets;
  for (std::size_t at = 0; at < process.size(); ++at) {
    const Token& token = process[at];
    if (token.is_one_of("= <=")) {
      for (const Token* target : targets) found.emplace_back(target, &token);
      while (at < process.size() && process[at] != ";") ++at;
    }
    if (token.kind == Token::keyword || token.is_one_of("= <= ; : (")) targets.clear();
    if (token.is_one_of("( [")) at = after_brackets(process, at) - 1;
    if (token.kind == Token::name && process[at - 1] != ".") targets.push_back(&token);
  }
  return found;
}

std::vector<const Token*> assignments_to_flip(TokenSpan process) {
  return process.front() == "initial" ? flips_in_initial(process) : flips_in_reset(process);
}

}  // namespace axfp::frontend
