#include "import/rtl/declarations.hpp"

#include <algorithm>

#include "import/rtl/assignments.hpp"
#include "import/rtl/tool_input.hpp"

namespace axfp::frontend {
namespace {

/// `name =`, or `name [3:0] =`.
bool is_given_a_value(TokenSpan tokens, std::size_t at) {
  for (++at; token_at(tokens, at) == "[";) at = after_brackets(tokens, at);
  return token_at(tokens, at) == "=";
}

/// In a process, a declared name follows its type or another name's comma.
bool may_be_declared(const Token& before) {
  return before.kind == Token::name || before.is_one_of("] , }") ||
         (before.kind == Token::keyword && !before.is_one_of("begin end else endcase default"));
}

/// The names in the list that starts with the `input` at `at`.
void add_input_names(TokenSpan tokens, std::size_t at, std::set<std::string_view>& names) {
  for (++at; at < tokens.size() && !tokens[at].is_one_of("; ) = input output inout ref"); ++at) {
    if (tokens[at].is_one_of("[ (")) at = after_brackets(tokens, at) - 1;
    if (tokens[at].kind == Token::name) names.insert(tokens[at].text);
  }
}

}  // namespace

Declarations::Declarations(const RtlSnapshot& rtl) : reading_{rtl, yosys_macros()} {
  const TokenSpan tokens = reading_.tokens();
  std::size_t process_end = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    Module& module = modules_.back();
    const bool is_in_process = at < process_end;
    if (token.kind == Token::name) {
      mentions_.emplace(token.text.data(), Mention{&token, modules_.size() - 1, is_in_process});
      if (is_given_a_value(tokens, at) && (!is_in_process || may_be_declared(tokens[at - 1])))
        module.with_first_value.insert(token.text);
    } else if (token.is_one_of("endmodule endinterface endpackage")) {
      modules_.emplace_back();
    } else if (token == "for" && !is_in_process) {
      module.has_generate_loop = true;
    } else if (token == "input" && !is_in_process) {
      add_input_names(tokens, at, module.inputs);
    } else if (!is_in_process && starts_process(token)) {
      process_end = end_of_process(tokens, at);
      read_process(tokens.subspan(at, process_end - at), module);
    }
  }
  for (const auto& [path, file] : reading_.files()) {
    std::vector<std::string_view>& lines = lines_[path];
    for (std::string_view rest = file.text; !rest.empty();) {
      lines.push_back(rest.substr(0, rest.find('\n')));
      rest.remove_prefix(std::min(rest.size(), lines.back().size() + 1));
    }
  }
}

void Declarations::read_process(TokenSpan process, Module& module) {
  // An initial block may call any routine.
  if (process.front().is_one_of("initial function task")) {
    for (std::size_t at = 1; at < process.size(); ++at) {
      if (process[at].kind != Token::name) continue;
      module.with_first_value.insert(process[at].text);
      if (process[at - 1] == ".") set_from_outside_.insert(process[at].text);
    }
  }
  // What a task assigns is a register only if it is called on an edge.
  if (process.front() == "task" ||
      (token_at(process, 1) == "@" && token_at(process, 3).is_one_of("posedge negedge"))) {
    for (const auto& [target, sign] : assignments_in(process))
      (*sign == "=" ? module.blocking : module.nonblocking).insert(target->text);
  }
}

const char* Declarations::text_at(std::string_view place) const {
  const std::size_t colon = place.find(':');
  const auto lines = lines_.find(place.substr(0, colon));
  if (lines == lines_.end()) return nullptr;
  const Words numbers = split(place.substr(colon + 1), '.');
  const std::size_t line = parse_digits(numbers.front(), 10).value_or(0) - 1;
  const std::size_t column = parse_digits(numbers.back(), 10).value_or(0) - 1;
  return line < lines->second.size() && column < lines->second[line].size()
             ? &lines->second[line][column]
             : nullptr;
}

Declaration Declarations::of(std::string_view name, std::string_view place) const {
  const auto [first, last] = mentions_.equal_range(text_at(place));
  if (first == last || !name.ends_with(first->second.token->bare())) return {};
  const std::string_view word = first->second.token->text;
  Declaration found{true, set_from_outside_.contains(word), true, first->second.is_in_process};
  for (auto mention = first; mention != last; ++mention) {
    const Module& module = modules_[mention->second.module];
    found.is_input &= module.inputs.contains(word);
    found.may_be_in_loop |= module.has_generate_loop;
    found.has_first_value |= module.with_first_value.contains(word);
    found.is_blocking &= module.blocking.contains(word) && !module.nonblocking.contains(word);
  }
  return found;
}

}  // namespace axfp::frontend
