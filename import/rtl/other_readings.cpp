#include "import/rtl/other_readings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "import/rtl/bounded_run.hpp"
#include "import/rtl/case_pragmas.hpp"
#include "import/rtl/reading_proof.hpp"
#include "import/rtl/tool_log.hpp"
#include "import/rtl/tool_reading.hpp"
#include "import/rtl/undefined_bits.hpp"
#include "import/rtl/yosys_tool.hpp"
#include "support/error.hpp"

namespace axfp {
namespace frontend {
namespace {

/// What Yosys's own reader, Quartus, Synplify, Design Compiler and Genus define.
const Words synthesis_tools_macros{"YOSYS", "ALTERA_RESERVED_QIS", "synthesis", "DC", "GENUS"};

bool mentions(const RtlFile& file, std::string_view word) {
  return file.kind != RtlFile::Kind::data && file.text.find(word) != std::string::npos;
}

bool any_file_mentions(const RtlSnapshot& rtl, std::string_view word) {
  return std::ranges::any_of(rtl.files(),
                             [&](const RtlFile& file) { return mentions(file, word); });
}

bool has_any_of(const ToolReading& reading, std::string_view words) {
  return std::ranges::any_of(reading.tokens(),
                             [&](const Token& token) { return token.is_one_of(words); });
}

bool has_same_tokens(const ToolReading& one, const ToolReading& other) {
  return std::ranges::equal(one.tokens(), other.tokens(), {}, &Token::text, &Token::text);
}

constexpr std::string_view case_promises = "unique unique0 priority parallel_case full_case";

Reading simulators_reading(const RtlSnapshot& rtl) {
  const bool has_users_assertions = std::ranges::any_of(rtl.files(), [](const RtlFile& file) {
    return mentions(file, "AXFP_ASSERTIONS") && !mentions(file, "axfp_stage_checks");
  });
  return {true, has_users_assertions ? Words{"AXFP_ASSERTIONS"} : Words{}};
}

Reading with_checks(Reading reading) {
  reading.macros.emplace_back(checks_macro);
  return reading;
}

/// Those that differ from the netlist's, and that one too if it has case statements to check.
std::vector<Reading> readings_to_check(const RtlSnapshot& rtl) {
  const ToolReading ours{rtl, yosys_macros()};
  std::vector<Reading> readings;
  if (has_any_of(ours, case_promises) || any_file_mentions(rtl, loose_pragma_mark))
    readings.emplace_back();
  for (const std::string& macro : synthesis_tools_macros) {
    const Reading reading{false, {macro}};
    if (any_file_mentions(rtl, macro) && !has_same_tokens({rtl, reading.all_macros()}, ours))
      readings.push_back(reading);
  }
  const ToolReading simulated{rtl, with_checks(simulators_reading(rtl)).all_macros()};
  if (any_file_mentions(rtl, "translate_off") || has_any_of(simulated, "assert assume") ||
      !has_same_tokens(simulated, ours))
    readings.push_back(simulators_reading(rtl));
  return readings;
}

/// Checks one reading after another, and gathers what it finds.
class ReadingsCheck {
 public:
  ReadingsCheck(const RtlSnapshot& rtl, const Shell& shell, const ReadingRules& rules,
                const Context& context)
      : rtl_{rtl},
        shell_{shell},
        rules_{rules},
        context_{context},
        netlist_{load_circuit(rtl, shell.module, context).circuit} {}

  OtherReadings found{.proved_cycles = BoundedRun::max_cycles};

  void add(const Reading& reading) {
    Circuit circuit;
    try {
      circuit = load_circuit_with_checks(rtl_, shell_.module, with_checks(reading), context_);
    } catch (const InputError& error) {
      const Words lines = split(error.what(), '\n');
      return give_up(reading, "Yosys can't read that code: " + lines.at(lines.size() > 1 ? 1 : 0));
    }
    const ReadingVerdict verdict = prove_reading(netlist_, circuit, shell_, rules_.legal_inputs);
    if (!verdict.broken_check.empty()) {
      found = {.fault = verdict.broken_check, .is_broken_check = true};
    } else if (!verdict.difference.empty() && !rules_.is_lenient) {
      found = {.fault = reading.is_simulation
                            ? "synthesis and simulation differ in " + verdict.difference
                            : fmt::format("a tool that defines {} builds another {}",
                                          reading.macros.at(0), verdict.difference)};
    } else if (!verdict.difference.empty()) {
      give_up(reading, "that code gives another " + verdict.difference);
    } else if (verdict.is_undecided) {
      give_up(reading, "the solver could not decide what that code does");
    } else if (!verdict.check_of_x.empty()) {
      give_up(reading, "for some value of an X, " + verdict.check_of_x);
    } else if (has_hidden_promise(with_checks(reading))) {
      give_up(reading, "a macro or an `ifdef parts a pragma or a keyword from its statement");
    } else {
      note_proof(reading, circuit, verdict);
    }
  }

 private:
  static bool is_other_tools(const Reading& reading) {
    return !reading.is_simulation && !reading.macros.empty();
  }

  /// Promises are spelt out in each file's own text, and Yosys drops those that were not.
  bool has_hidden_promise(const Reading& reading) const {
    const ToolReading read{rtl_, reading.all_macros()};
    const auto is_qualified_if = [](const Token& first, const Token& second) {
      return second == "if" && first.is_one_of("unique unique0 priority");
    };
    return any_file_mentions(rtl_, loose_pragma_mark) ||
           std::ranges::adjacent_find(read.tokens(), is_qualified_if) != read.tokens().end();
  }

  /// A simulator's reading that can't be settled leaves the work to Verilator. No tool of ours runs
  /// another synthesis tool's reading, so that one is refused.
  void give_up(const Reading& reading, const std::string& cause) {
    if (is_other_tools(reading)) {
      throw InputError{
          "{0} has other logic for a tool that defines {1}, and {2}. Check that logic with "
          "--define {1}, and the rest without `ifdef {1}",
          rtl_.label(), reading.macros.front(), with_user_paths(cause, rtl_)};
    }
    found.gap = cause;
    if (!reading.is_simulation)
      found.synthesis_limit = "its case pragmas, but as far as Verilator ran them: " + cause;
  }

  void note_proof(const Reading& reading, const Circuit& circuit, const ReadingVerdict& verdict) {
    found.proved_cycles = std::min(found.proved_cycles, verdict.proved_cycles);
    const std::string later =
        fmt::format("after the first {} from a reset", counted(verdict.proved_cycles, "clock"));
    if (reading.is_simulation) {
      if (!verdict.checks_always_hold) found.assertion_limit = later;
    } else if (is_other_tools(reading)) {
      const std::string tool = "a tool that defines " + reading.macros.front();
      if (!circuit.registers.empty())
        found.synthesis_limit = fmt::format("its logic for {}, {}", tool, later);
      // The comparison with the netlist took every X to be 0.
      if (const std::string fault = search_undefined(circuit, shell_).fault; !fault.empty())
        found = {.fault = fmt::format("for {}, {}", tool, fault)};
    } else {
      for (const Circuit::Check& check : circuit.checks) found.proved_places.push_back(check.place);
      if (!verdict.checks_always_hold) {
        found.synthesis_limit =
            fmt::format("its case pragmas {}, but as far as Verilator ran them", later);
      }
    }
  }

  const RtlSnapshot& rtl_;
  const Shell& shell_;
  const ReadingRules& rules_;
  const Context& context_;
  Circuit netlist_;
};

}  // namespace
}  // namespace frontend

OtherReadings check_other_readings(const RtlSnapshot& rtl, const Shell& shell,
                                   const ReadingRules& rules, const Context& context) {
  const std::vector<Reading> readings = frontend::readings_to_check(rtl);
  if (readings.empty()) return {};
  const std::string key =
      content_hash({frontend::key_of(rtl, shell, context), rules.key(), rtl.label()});
  const auto check_all = [&](const auto&) {
    frontend::ReadingsCheck check{rtl, shell, rules, context};
    const OtherReadings& found = check.found;
    for (const Reading& reading : readings) {
      if (found.fault.empty()) check.add(reading);
    }
    return Words{found.fault,
                 found.is_broken_check ? "check" : "",
                 found.gap,
                 found.assertion_limit,
                 found.synthesis_limit,
                 std::to_string(found.proved_cycles)} +
           found.proved_places;
  };
  const Words texts = obtain_yosys_texts("readings/" + key, context, check_all).texts;
  return {.fault = with_user_paths(texts.at(0), rtl),
          .is_broken_check = !texts.at(1).empty(),
          .gap = with_user_paths(texts.at(2), rtl),
          .assertion_limit = texts.at(3),
          .synthesis_limit = with_user_paths(texts.at(4), rtl),
          .proved_cycles = std::stoi(texts.at(5)),
          .proved_places = {texts.begin() + 6, texts.end()}};
}

bool has_simulation_code(const RtlSnapshot& rtl) {
  using namespace frontend;
  const ToolReading simulated{rtl, verilator_macros()};
  return any_file_mentions(rtl, "translate_off") || has_any_of(simulated, "assert assume") ||
         has_any_of(simulated, case_promises) || any_file_mentions(rtl, loose_pragma_mark) ||
         !has_same_tokens(simulated, {rtl, yosys_macros()});
}

}  // namespace axfp
