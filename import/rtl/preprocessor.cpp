#include "import/rtl/preprocessor.hpp"

#include <algorithm>
#include <utility>

#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp::frontend {
namespace {

constexpr int max_nesting = 200;
constexpr std::size_t max_tokens = 20'000'000;

/// The parts between the commas of a list in brackets.
std::vector<TokenSpan> list_items(TokenSpan list) {
  std::vector<TokenSpan> items;
  std::size_t first = 1;
  for (std::size_t at = 1; at < list.size();) {
    if (list[at] == "," || at + 1 == list.size()) {
      items.push_back(list.subspan(first, at - first));
      first = at + 1;
    }
    at = list[at].is_one_of("( [ {") ? after_brackets(list, at) : at + 1;
  }
  return items;
}

std::size_t end_of_line(TokenSpan tokens, std::size_t at) {
  do ++at;
  while (token_at(tokens, at).gap != Token::line_break);
  return at;
}

std::string spelling(TokenSpan tokens) {
  std::string text;
  for (const Token& token : tokens) {
    if (!text.empty() && token.gap != Token::none) text += ' ';
    if (token != "``") text += token.text;
  }
  return text;
}

}  // namespace

Preprocessor::Preprocessor(const std::vector<std::string>& predefined, Opener open)
    : open_{std::move(open)} {
  for (const std::string& name : predefined) macros_[name] = {};
}

Tokens Preprocessor::expand(const VerilogFile& file, bool pins_macros) {
  is_pinning_ = pins_macros;
  Tokens out;
  conditions_.clear();
  run_file(file, out);
  return out;
}

void Preprocessor::run_file(const VerilogFile& file, Tokens& out) {
  const VerilogFile* outer = std::exchange(file_, &file);
  run(file.tokens, out);
  file_ = outer;
}

void Preprocessor::run(TokenSpan tokens, Tokens& out) {
  if (++depth_ > max_nesting) {
    throw InputError{"{}: a file includes itself, or a macro calls itself", file_->path.string()};
  }
  work_ += tokens.size() + 1;
  if (work_ > max_tokens) {
    throw InputError{"{}: too long: with its macros expanded, a design may have {}",
                     file_->path.string(), counted(max_tokens, "token")};
  }
  for (std::size_t at = 0; at < tokens.size();) {
    const Token& token = tokens[at];
    const bool is_directive = token.kind == Token::directive;
    if (is_directive && token.is_one_of("`ifdef `ifndef `elsif `else `endif")) {
      at = condition(tokens, at);
    } else if (!conditions_.empty() && !conditions_.back().is_active) {
      ++at;
    } else if (token == "`\"") {
      at = quote(tokens, at, out);
    } else if (!is_directive) {
      out.push_back(tokens[at++]);
    } else if (token == "`define") {
      at = define(tokens, at);
    } else if (token == "`undef") {
      macros_.erase(token_at(tokens, at + 1).bare());
      if (is_pinning_) pinned_.erase(token_at(tokens, at + 1).bare());
      at += 2;
    } else {
      at = token == "`include" ? include(tokens, at, out) : call(tokens, at, out);
    }
  }
  --depth_;
}

bool Preprocessor::is_defined(const Token& name) const {
  if (macros_.contains(name.bare())) return true;
  if (!pinned_.contains(name.bare())) return false;
  throw InputError{"{}: the macro {} that you gave has no effect here, after an `undef",
                   name.place(), name.bare()};
}

std::size_t Preprocessor::condition(TokenSpan tokens, std::size_t at) {
  const Token& directive = tokens[at];
  const bool has_name = !directive.is_one_of("`else `endif");
  if (directive.is_one_of("`ifdef `ifndef")) {
    conditions_.push_back({false, !conditions_.empty() && !conditions_.back().is_active});
  }
  if (conditions_.empty()) return at + 1;
  Condition& current = conditions_.back();
  const bool holds = !has_name || (!current.is_settled && is_defined(token_at(tokens, at + 1))) !=
                                      (directive == "`ifndef");
  current.is_active = holds && !current.is_settled;
  current.is_settled |= holds;
  if (directive == "`endif") conditions_.pop_back();
  return at + 1 + int{has_name};
}

std::size_t Preprocessor::define(TokenSpan tokens, std::size_t at) {
  const std::size_t end = end_of_line(tokens, at);
  if (end < at + 2) return end;
  TokenSpan rest = made_macros_.emplace_back(tokens.begin() + at + 2, tokens.begin() + end);
  Macro macro;
  if (token_at(rest, 0) == "(" && rest[0].gap == Token::none) {
    const std::size_t length = after_brackets(rest, 0);
    macro.parameters.emplace();
    for (const TokenSpan item : list_items(rest.first(length))) {
      macro.parameters->push_back(
          {token_at(item, 0).text, item.subspan(std::min<std::size_t>(2, item.size()))});
    }
    rest = rest.subspan(length);
  }
  macro.body = rest;
  const std::string name = tokens[at + 1].bare();
  // --define NAME gives 1, where a file would give no value.
  const std::string text = rest.empty() ? "1" : spelling(rest);
  if (is_pinning_) pinned_[name] = text;
  if (const auto pinned = pinned_.find(name); pinned != pinned_.end() && pinned->second != text) {
    throw InputError{
        "{}: this makes {} '{}', and so overrules the '{}' that you gave. Put it under `ifndef {}",
        tokens[at].place(),
        name,
        excerpt(text),
        excerpt(pinned->second),
        name};
  }
  macros_[name] = std::move(macro);
  return end;
}

std::size_t Preprocessor::include(TokenSpan tokens, std::size_t at, Tokens& out) {
  const Token& first = token_at(tokens, at + 1);
  std::size_t end = at + 2;
  Tokens name;
  if (first.kind == Token::string) {
    name.push_back(first);
  } else if (first.kind == Token::directive) {
    end = call(tokens, at + 1, name);
  } else if (first == "`\"") {
    end = quote(tokens, at + 1, name);
  } else if (first == "<") {
    while (end < tokens.size() && tokens[end - 1] != ">") ++end;
    const std::string text = spelling(tokens.subspan(at + 1, end - at - 1));
    name.push_back({made_texts_.emplace_back(text), Token::string});
  }
  if (name.size() != 1 || name[0].kind != Token::string || name[0].text.size() < 2) return at + 1;
  const bool is_in_file = tokens.data() == file_->tokens.data();
  const TokenSpan argument = is_in_file ? tokens.subspan(at + 1, end - at - 1) : TokenSpan{};
  if (const VerilogFile* file = open_({name[0].bare(), file_, argument})) run_file(*file, out);
  return end;
}

std::size_t Preprocessor::call(TokenSpan tokens, std::size_t at, Tokens& out) {
  const auto found = macros_.find(tokens[at].bare());
  if (found == macros_.end()) return at + 1;
  const Macro& macro = found->second;
  std::size_t end = at + 1;
  std::map<std::string_view, TokenSpan> arguments;
  if (macro.parameters && token_at(tokens, end) == "(") {
    end = after_brackets(tokens, end);
    std::vector<TokenSpan> given = list_items(tokens.subspan(at + 1, end - at - 1));
    given.resize(macro.parameters->size());
    for (std::size_t k = 0; k < given.size(); ++k) {
      const Parameter& parameter = (*macro.parameters)[k];
      arguments[parameter.name] = given[k].empty() ? parameter.fallback : given[k];
    }
  }
  if (found->first == dropped_) return end;
  Tokens body;
  for (const Token& token : macro.body) {
    const auto argument = arguments.find(token.text);
    const TokenSpan value = argument == arguments.end() ? TokenSpan{&token, 1} : argument->second;
    for (const Token& part : value) {
      Token copy = part;
      if (&part == value.data())
        copy.gap = &token == macro.body.data() ? tokens[at].gap : token.gap;
      if (copy.gap == Token::continuation) copy.gap = Token::line_break;
      append_pasting(body, copy);
    }
  }
  run(body, out);
  return end;
}

void Preprocessor::append_pasting(Tokens& body, const Token& token) {
  if (body.size() < 2 || body.back() != "``") {
    body.push_back(token);
    return;
  }
  const bool touches = body.back().gap == Token::none && token.gap == Token::none;
  body.pop_back();
  const Tokens joined =
      tokenise(made_texts_.emplace_back(fmt::format("{}{}", body.back().text, token.text)));
  if (touches && joined.size() == 1) {
    body.back() = {joined[0].text, joined[0].kind, body.back().gap};
  } else {
    body.push_back(token);
  }
}

std::size_t Preprocessor::quote(TokenSpan tokens, std::size_t at, Tokens& out) {
  std::size_t close = at + 1;
  while (close < tokens.size() && tokens[close] != "`\"") ++close;
  Tokens inside;
  run(tokens.subspan(at + 1, close - at - 1), inside);
  out.push_back({made_texts_.emplace_back('"' + spelling(inside) + '"'), Token::string});
  return std::min(close + 1, tokens.size());
}

}  // namespace axfp::frontend
