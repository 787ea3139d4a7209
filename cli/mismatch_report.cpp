#include "cli/mismatch_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/explain.hpp"
#include "sim/netlist/datapath.hpp"
#include "sim/waveform.hpp"
#include "support/text.hpp"
#include "verification/diagnosis.hpp"
#include "verification/vector_line.hpp"

namespace axfp::cli {
namespace {

/// "model, cpu against rtl": those that agree with each other stand together.
std::string camps(const Failure& failure, const CheckOptions& options) {
  const std::vector<Result>& results = failure.mismatch.results;
  std::vector<std::string> names(results.size());
  for (std::size_t e = 0; e < results.size(); ++e) {
    std::string& camp =
        names[std::find(results.begin(), results.end(), results[e]) - results.begin()];
    camp.append(camp.empty() ? "" : ", ").append(to_string(options.engines[e]));
  }
  if (!failure.block.expected.empty()) {
    const auto ally = std::find_if(results.begin(), results.end(), [&](Result result) {
      return matches(failure.block.expected[failure.mismatch.position], result,
                     failure.block.design->out_format, options.any_nan);
    });
    if (ally == results.end()) {
      names.emplace_back("the file");
    } else {
      names[ally - results.begin()] += ", the file";
    }
  }
  std::erase(names, "");
  return fmt::format("{}", fmt::join(names, " against "));
}

std::string what_differs(const Failure& failure, const CheckOptions& options,
                         const ReportContext& context) {
  const auto& [block, mismatch] = failure;
  const Design& design = *block.design;
  const Operation& operation = block.operations[mismatch.position];
  const bool asserted = mismatch.port && !mismatch.port->place.empty();
  std::string text =
      fmt::format("MISMATCH: {}\n", asserted        ? "rtl against its own assertion"
                                    : mismatch.port ? "model against rtl, in the handshake"
                                                    : camps(failure, options));
  text += row("design", describe(design, {operation.mode}));
  if (context.vector_file) {
    text += row("case",
                fmt::format("{}:{}", *context.vector_file, block.expected[mismatch.position].line));
  }
  if (const auto& port = mismatch.port) {
    if (asserted)
      return text + row(port->port, fmt::format("{}, in clock {}", port->place, port->clock));
    return text + row(port->port, fmt::format("{} {:#x}, rtl {:#x}, in clock {}",
                                              options.any_latency ? "due" : "model", port->model,
                                              port->rtl, port->clock));
  }

  if (design.lanes > 1 && options.has(EngineKind::rtl))
    text += row("lane", std::to_string(mismatch.lane));
  text += operand_rows(design, operation);
  const auto add_result = [&](std::string_view who, std::uint64_t bits,
                              std::optional<std::uint8_t> flags) {
    text += row(who, explain_bits(design.out_format, bits) +
                         (flags ? "  flags " + explain_flags(*flags) : ""));
  };
  for (std::size_t e = 0; e < mismatch.results.size(); ++e) {
    add_result(to_string(options.engines[e]), mismatch.results[e].bits, mismatch.results[e].flags);
  }
  if (context.vector_file) {
    const Expectation& expected = block.expected[mismatch.position];
    add_result("the file", *expected.bits, expected.flags);
  }
  return text;
}

std::string synthesis_row(const Mismatch& mismatch, int lanes) {
  const auto& engines = mismatch.engines;
  const auto netlist = std::find_if(engines.begin(), engines.end(), is_netlist);
  const auto rtl = std::find(engines.begin(), engines.end(), EngineKind::rtl);
  if (netlist == engines.end() || mismatch.port) return "";
  if ((mismatch.results[netlist - engines.begin()].flags & lanes_differ_flag) != 0 && lanes > 1) {
    return row("netlist", "flag 08 says that its lanes differ from each other");
  }
  if (rtl == engines.end()) return row("verilator", "skipped: it could not replay this");
  if (mismatch.results[netlist - engines.begin()] == mismatch.results[rtl - engines.begin()]) {
    return row("verilator", "gives the same result as the netlist");
  }
  return row("verilator",
             "synthesis and simulation differ: Yosys and Verilator read this RTL differently");
}

std::string stage_rows(const Recording& recording) {
  if (const auto& difference = recording.first_difference) {
    std::string text = row(
        "stage", fmt::format("{} is the first to differ, in clock {} ({} ns)", difference->stage,
                             difference->clock, difference->clock * nanoseconds_per_clock));
    for (const auto& [signal, model, rtl] : difference->fields) {
      text += row("", fmt::format("{}: model {:#x}, rtl {:#x}", signal, model, rtl));
    }
    return text;
  }
  return row("stage", recording.missing_probes > 0
                          ? "unknown: this RTL lacks some of the model's <stage>_q signals"
                          : "none: every stage's outcome is the model's, so look at the ports or "
                            "at the other engines");
}

std::string hint_row(const VerifyOutcome& outcome, bool any_nan) {
  if (outcome.among_engines > 0) return "";
  const WhatIf& missed = outcome.what_if;
  const char* options = missed.any_nan == 0                                  ? "--nan any"
                        : missed.allow == 0 || (missed.both == 0 && any_nan) ? "--denorm allow"
                        : missed.both == 0 ? "--denorm allow --nan any"
                                           : nullptr;
  if (options == nullptr) return "";
  const bool has_directives = !outcome.failure->block.directives.empty();
  return row("hint", fmt::format("every case would pass with {}{}", options,
                                 has_directives && missed.any_nan != 0
                                     ? " (--denorm goes on the file's @ lines)"
                                     : ""));
}

/// The same failure always gets the same name, and different ones don't overwrite each other.
std::string file_stem(const Failure& failure) {
  const Operation& operation = failure.block.operations[failure.mismatch.position];
  const std::string identity =
      fmt::format("{} {} {} {}", describe(*failure.block.design, {operation.mode}), operation.a,
                  operation.b, failure.block.operations.size());
  return fmt::format("{}-{}", to_string(failure.block.design->unit),
                     content_hash({identity}).substr(0, 8));
}

}  // namespace

std::string operand_words(const Design& design, const Operation& operation) {
  std::string text = "0x" + to_hex(design.format, operation.a);
  if (operand_count(design.unit) == 2) text += " 0x" + to_hex(design.format, operation.b);
  return fmt::format("{} --round {} --denorm {}", text, to_string(operation.mode.rounding),
                     to_string(operation.mode.denormals));
}

std::string lowest_rows(const Design& design, const std::vector<Operation>& lowest) {
  std::string text;
  for (const Operation& operation : lowest) {
    text += row(text.empty() ? "lowest" : "", operand_words(design, operation));
  }
  return text;
}

MismatchReport report_mismatch(const VerifyOutcome& outcome, CheckOptions options,
                               const ReportContext& context) {
  const Failure& failure = *outcome.failure;
  options.engines = failure.mismatch.engines;
  const std::string stem = file_stem(failure);
  MismatchReport report{what_differs(failure, options, context)};
  report.text += synthesis_row(failure.mismatch, failure.block.design->lanes);
  if (options.has(EngineKind::rtl)) {
    try {
      const Recording recording =
          record_failure(failure, options, context.folder / (stem + ".vcd"));
      if (recording.first_difference) report.stage = recording.first_difference->stage;
      report.waveform = recording.waveform.string();
      if (!options.any_latency && has_products(*failure.block.design))
        report.text += stage_rows(recording);
      report.text +=
          row("waveform", fmt::format("{} (clocks {} to {}; gtkwave {})", report.waveform,
                                      recording.first_clock, recording.last_clock,
                                      shell_line({recording.save_file.string()})));
    } catch (const std::exception& error) {
      report.text += row("waveform", fmt::format("skipped, and so is the stage: {}", error.what()));
    }
  }
  try {
    std::vector<std::string> words =
        replay_words(failure, options, context.folder / (stem + ".txt"));
    words.insert(words.begin(), context.program);
    report.replay = shell_line(words);
    report.text += row("replay", report.replay);
  } catch (const std::exception& error) {
    report.text += row("replay", fmt::format("skipped: {}", error.what()));
  }
  if (context.vector_file) report.text += hint_row(outcome, options.any_nan);
  return report;
}

}  // namespace axfp::cli
