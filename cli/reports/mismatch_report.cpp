#include "cli/reports/mismatch_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/reports/explain.hpp"
#include "design/parameterised_rtl.hpp"
#include "sim/netlist/datapath.hpp"
#include "sim/verilator/waveform.hpp"
#include "support/text.hpp"

namespace axfp::reports {
namespace {

/// "model, cpu against rtl": those that agree with each other stand together.
std::string agreeing_groups(const Failure& failure, const MismatchOrigin& origin) {
  const std::vector<Result>& results = failure.mismatch.results;
  const std::vector<EngineKind>& engines = failure.mismatch.engines;
  const MatchRule rule = match_rule(*failure.block.design);
  std::vector<std::string> names(results.size());
  for (std::size_t e = 0; e < results.size(); ++e) {
    const auto is_alike = [&](std::size_t other) {
      return rule_between(engines[e], engines[other], rule)
          .matches(failure.block.design->out_format, results[other], results[e]);
    };
    std::size_t first_alike = 0;
    while (!is_alike(first_alike)) ++first_alike;
    std::string& group = names[first_alike];
    group.append(group.empty() ? "" : ", ").append(to_string(engines[e]));
  }
  if (!failure.block.expected.empty()) {
    const auto ally = std::find_if(results.begin(), results.end(), [&](Result result) {
      const Expectation& line = failure.block.expected[failure.mismatch.position];
      return MatchRule{.any_nan = origin.any_nan}.matches(failure.block.design->out_format, result,
                                                          line.completed_by(result));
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

std::string what_differs(const Failure& failure, const MismatchOrigin& origin) {
  const auto& [block, mismatch] = failure;
  const Design& design = *block.design;
  const Operation operation = block.operations[mismatch.position];
  const bool asserted = mismatch.port && !mismatch.port->place.empty();
  std::string text = fmt::format(
      "MISMATCH: {}\n",
      asserted        ? "rtl against its own assertion"
      : mismatch.port ? (!design.hardware->follows_model ? "rtl against the rules of the handshake"
                                                         : "model against rtl, in the handshake")
                      : agreeing_groups(failure, origin));
  text += row("design", describe(design, {operation.mode}));
  if (origin.vector_file) {
    text += row("case",
                fmt::format("{}:{}", *origin.vector_file, block.expected[mismatch.position].line));
  }
  if (const auto& port = mismatch.port) {
    if (asserted || !design.hardware->follows_model) return text + port_row(port->port, *port);
    return text + row(port->port, fmt::format("{} {:#x}, rtl {:#x}, in clock {}",
                                              origin.any_latency ? "due" : "model", port->model,
                                              port->rtl, port->clock));
  }

  if (design.lanes > 1 && std::ranges::count(mismatch.engines, EngineKind::rtl) > 0)
    text += row("lane", std::to_string(mismatch.lane));
  text += operand_rows(design, operation);
  const auto add_result = [&](std::string_view who, std::uint64_t bits,
                              std::optional<std::uint8_t> flags) {
    text += row(who, explain_bits(design.out_format, bits) +
                         (flags ? "  flags " + explain_flags(*flags) : ""));
  };
  for (std::size_t e = 0; e < mismatch.results.size(); ++e) {
    const bool lacks_flags = !has_flags(mismatch.engines[e]) || match_rule(design).flags == 0;
    add_result(to_string(mismatch.engines[e]), mismatch.results[e].bits,
               lacks_flags ? std::nullopt : std::optional{mismatch.results[e].flags});
  }
  if (origin.vector_file) {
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

}  // namespace

std::string port_row(std::string_view label, const PortMismatch& port) {
  return row(label, fmt::format("{}, in clock {}", port.place.empty() ? port.cause : port.place,
                                port.clock));
}

std::string lowest_rows(const Design& design, const Verdict& verdict) {
  std::string text;
  for (const IndexedMismatch& miss : verdict.lowest) {
    text += row(text.empty() ? "lowest" : "", operand_words(design, miss.operation));
  }
  return text;
}

std::string replay_command(const Diagnosis& diagnosis, const std::string& program) {
  return diagnosis.replay.empty() ? "" : shell_line(Words{program} + diagnosis.replay);
}

std::string mismatch_text(const Failure& failure, const Diagnosis& diagnosis,
                          const MismatchOrigin& origin) {
  std::string text = what_differs(failure, origin);
  text += synthesis_row(failure.mismatch, failure.block.design->lanes);
  if (const auto& recording = diagnosis.recording) {
    if (recording->has_compared_stages) text += stage_rows(*recording);
    if (const auto& clocks = recording->dut_clocks)
      text += row("time", fmt::format("operands at {} ns, result at {} ns",
                                      clocks->offered * nanoseconds_per_clock,
                                      clocks->taken * nanoseconds_per_clock));
    text += row("waveform",
                fmt::format("{} (clocks {} to {}; gtkwave {})", recording->waveform.string(),
                            recording->first_clock, recording->last_clock,
                            shell_line({recording->save_file.string()})));
  } else if (!diagnosis.why_no_recording.empty()) {
    text += row("waveform", "skipped, and so is the stage: " + diagnosis.why_no_recording);
  }
  return text + row("replay", diagnosis.replay.empty() ? "skipped: " + diagnosis.why_no_replay
                                                       : replay_command(diagnosis, origin.program));
}

}  // namespace axfp::reports
