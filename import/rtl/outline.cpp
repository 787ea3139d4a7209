#include "import/rtl/outline.hpp"

#include "support/text.hpp"

namespace axfp::frontend {
namespace {

bool starts_definition(TokenSpan tokens, std::size_t at) {
  return tokens[at].kind == Token::keyword &&
         tokens[at].is_one_of("module macromodule interface primitive package") &&
         !token_at(tokens, at - 1).is_one_of("extern virtual ( ,");
}

/// `type #(`, `type name (` or `type name [3:0] (`.
bool starts_instance(TokenSpan tokens, std::size_t at) {
  if (token_at(tokens, at - 1).is_one_of(". :: function task automatic")) return false;
  if (token_at(tokens, at + 1) == "#") return true;
  if (token_at(tokens, at + 1).kind != Token::name) return false;
  std::size_t next = at + 2;
  while (token_at(tokens, next) == "[") next = after_brackets(tokens, next);
  return token_at(tokens, next) == "(";
}

/// A range, or a type other than a wire's, before the first name.
bool is_wide_output(TokenSpan tokens, std::size_t at) {
  do ++at;
  while (token_at(tokens, at).is_one_of("wire reg logic bit var signed unsigned"));
  return token_at(tokens, at).kind != Token::name || !token_at(tokens, at + 1).is_one_of(", ; ) =");
}

}  // namespace

Outline outline_of(TokenSpan tokens) {
  Outline outline;
  Definition current;
  std::vector<std::string_view> texts;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    texts.push_back(token.text);
    if (current.name.empty() && starts_definition(tokens, at)) {
      at += token_at(tokens, at + 1).is_one_of("automatic static") ? 2 : 1;
      const Token& name = token_at(tokens, at);
      if (name.kind != Token::name) continue;
      current = {name.bare(), token.is_one_of("module macromodule"), token.place(), token.file};
      texts.clear();
    } else if (token.is_one_of("endmodule endinterface endprimitive endpackage")) {
      current.hash = content_hash(texts);
      if (!current.name.empty()) outline.definitions.push_back(std::move(current));
      current = {};
    } else if (token == "output") {
      current.has_outputs = true;
      current.has_wide_output |= is_wide_output(tokens, at);
    } else if (token.kind == Token::name && token_at(tokens, at + 1) == "::") {
      outline.packages_used.insert(token.bare());
    } else if (token.kind == Token::name && starts_instance(tokens, at)) {
      outline.modules_used.insert(token.bare());
      current.instantiated.insert(token.bare());
    }
  }
  // The tools will say what is wrong with one that never ends.
  if (!current.name.empty()) outline.definitions.push_back(std::move(current));
  return outline;
}

}  // namespace axfp::frontend
