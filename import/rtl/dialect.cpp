#include "import/rtl/dialect.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "import/rtl/assignments.hpp"
#include "import/rtl/case_pragmas.hpp"
#include "import/rtl/pragmas.hpp"
#include "import/rtl/simulator_checks.hpp"

namespace axfp::frontend {
namespace {

constexpr std::string_view simulation_tasks =
    "$display $displayb $displayh $displayo $write $writeb $writeh $writeo $strobe $monitor "
    "$monitoron $monitoroff $fdisplay $fwrite $fstrobe $fmonitor $fflush $fclose "
    "$timeformat $printtimescale $asserton $assertoff $assertkill";

/// Each of these ends a run in Verilator, and so counts as an assertion that fails.
constexpr std::string_view stopping_tasks = "$finish $stop $fatal $error";

/// slang takes these outside a process, where they check parameters.
constexpr std::string_view severity_tasks = "$fatal $error $warning $info";

/// These would write files of their own.
constexpr std::string_view dump_tasks =
    "$dumpfile $dumpvars $dumpon $dumpoff $dumpall $dumpflush $dumplimit $writememh $writememb";

/// Puts a call of a system task, but not its semicolon, under a condition.
void guard_call(TokenSpan tokens, std::size_t at, const std::string& condition, Edits& edits) {
  const std::size_t end = token_at(tokens, at + 1) == "(" ? after_brackets(tokens, at + 1) : at + 1;
  if (token_at(tokens, end) != ";") return;
  edits.try_emplace(tokens[at].offset(), Edit{0, condition + ' '});
  // The empty `else` keeps the assertion from taking that of an `if` around it.
  const std::string instead = tokens[at].is_one_of(stopping_tasks)
                                  ? fmt::format(" `elsif {} assert (0) else", checks_macro)
                                  : "";
  edits.try_emplace(tokens[end].offset(), Edit{0, instead + " `endif "});
}

void replace_for_yosys(const Token& token, std::string_view other, Edits& edits) {
  replace_if_defined(yosys_macro, token, other, edits);
}

void insert_for_yosys(const Token& before, std::string_view text, Edits& edits) {
  insert_if_defined(yosys_macro, before, text, edits);
}

/// slang knows no strengths. A supply becomes a wire with a constant, and a pull an attribute.
void spell_out_strength(TokenSpan tokens, std::size_t at, Edits& edits) {
  const Token& token = tokens[at];
  const Token& before = token_at(tokens, at - 1);
  if (before.is_one_of("( ,")) return;  // A driver's strength, or a port with no direction.
  const int level = token.is_one_of("supply1 tri1 pullup") ? 1 : 0;
  const bool is_port = before.is_one_of("input output inout");
  if (!token.is_one_of("pullup pulldown")) replace_for_yosys(token, "wire", edits);
  if (is_port || !token.is_one_of("supply0 supply1")) {
    insert_for_yosys(is_port ? before : token, fmt::format("(* {} = {} *)", pull_attribute, level),
                     edits);
    return;
  }
  insert_for_yosys(token, fmt::format("(* {} *)", supply_attribute), edits);
  while (at < tokens.size() && tokens[at] != ";") {
    at = tokens[at].is_one_of("( [ {") ? after_brackets(tokens, at) : at + 1;
    if (token_at(tokens, at).is_one_of(", ;"))
      insert_for_yosys(tokens[at], fmt::format("= '{}", level), edits);
  }
}

Edits edits_for_dialect(TokenSpan tokens) {
  const std::string not_in_yosys = fmt::format("`ifndef {}", yosys_macro);
  Edits edits;
  bool is_in_macro = false;
  std::size_t process_end = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    const Token& next = token_at(tokens, at + 1);
    is_in_macro = token == "`define" || (is_in_macro && token.gap != Token::line_break);
    if (token == "`include" && !is_in_macro && next.file != nullptr) {
      edits[next.offset()] = {next.text.size(), missing_file_literal(next.bare())};
    } else if (token.kind == Token::name && is_systemverilog_keyword(token.text)) {
      edits[token.offset()] = {token.text.size(), fmt::format("\\{} ", token.text)};
    } else if (token.kind == Token::system_name) {
      if (token.is_one_of(dump_tasks)) guard_call(tokens, at, "`ifdef AXFP_NEVER", edits);
      if (token.is_one_of(simulation_tasks) || token.is_one_of("$finish $stop") ||
          (token.is_one_of(severity_tasks) && (is_in_macro || at < process_end))) {
        guard_call(tokens, at, not_in_yosys, edits);
      }
    } else if (token.is_one_of("`celldefine `endcelldefine")) {
      // slang would take the module for a black box.
      edits[token.offset()] = {token.text.size(), ""};
    } else if (token.is_one_of("supply0 supply1 tri0 tri1 pullup pulldown")) {
      spell_out_strength(tokens, at, edits);
    } else if (starts_process(token) && !is_in_macro && at >= process_end) {
      process_end = end_of_process(tokens, at);
      for (const Token* sign : assignments_to_flip(tokens.subspan(at, process_end - at)))
        replace_for_yosys(*sign, *sign == "=" ? "<=" : "=", edits);
    }
  }
  return edits;
}

}  // namespace

void insert_if_defined(std::string_view macro, const Token& before, std::string_view text,
                       Edits& edits) {
  edits[before.offset()].text.insert(0, fmt::format(" `ifdef {} {} `endif ", macro, text));
}

void replace_if_defined(std::string_view macro, const Token& token, std::string_view other,
                        Edits& edits) {
  Edit& edit = edits[token.offset()];
  edit.length = token.text.size();
  edit.text += fmt::format(" `ifndef {} {} `else {} `endif ", macro, token.text, other);
}

std::string missing_file_literal(std::string_view name) {
  return fmt::format("\"{}{}\"", missing_file_prefix,
                     boost::replace_all_copy(std::string{name}, "../", ".. /"));
}

std::string text_for_tools(const VerilogFile& file, Edits edits) {
  Edits own = edits_for_dialect(file.tokens);
  spell_out_skipped_regions(file, own);
  spell_out_case_pragmas(file, own);
  spell_out_simulator_checks(file.tokens, own);
  edits.merge(own);
  return edited_text(file, edits);
}

std::string edited_text(const VerilogFile& file, const Edits& edits) {
  std::string text;
  std::size_t copied = 0;
  for (const auto& [offset, edit] : edits) {
    if (offset < copied) continue;
    text.append(file.text, copied, offset - copied).append(edit.text);
    copied = offset + edit.length;
    text.append(std::count(file.text.begin() + offset, file.text.begin() + copied, '\n'), '\n');
  }
  text.append(file.text, copied);
  // Else a last comment would swallow the line after its include.
  if (!text.ends_with('\n')) text += '\n';
  return text;
}

}  // namespace axfp::frontend
