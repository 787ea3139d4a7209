#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/explain.hpp"
#include "cli/reports.hpp"
#include "cli/stimulus_options.hpp"
#include "sim/netlist/datapath.hpp"
#include "support/error.hpp"
#include "support/progress.hpp"
#include "support/text.hpp"
#include "verification/diagnosis.hpp"

namespace axfp::cli {
namespace {

CheckOptions read_check_options(const Options& options, const UserCore* core) {
  CheckOptions check;
  if (const auto rule = options.text("nan")) {
    if (*rule != "any" && *rule != "exact") throw InputError{"--nan takes any or exact"};
    if (!options.has("vectors")) throw InputError{"--nan applies only to --vectors"};
    check.any_nan = *rule == "any";
  }
  options.at_most_one_of({"engines", "engine"});
  if (const auto names = options.text(options.has("engine") ? "engine" : "engines")) {
    for (const std::string& name : split(*names, ',')) {
      const EngineKind kind = parse_engine(name);
      if (check.has(kind)) throw InputError{"--engines names {} twice", name};
      check.engines.push_back(kind);
    }
  } else if (core != nullptr && !core->products.is_whole()) {
    check.engines = {EngineKind::rtl, parse_engine("netlist")};
  } else {
    check.engines = {EngineKind::model, EngineKind::rtl, golden_engine()};
  }
  if (check.engines.size() == 1 && !options.has("vectors")) {
    if (check.has_netlist()) check.engines.push_back(reference_beside(check.engines.front()));
    if (check.has(EngineKind::systemc)) check.engines.push_back(golden_engine());
  }
  check.any_latency = options.has("any-latency");
  if (check.any_latency && !check.has(EngineKind::rtl)) {
    throw InputError{"--any-latency applies only to the rtl engine, which this run does not use"};
  }
  if (check.engines.size() < 2 && !options.has("vectors")) {
    throw InputError{"one engine has nothing to be compared with: name two, or give --vectors"};
  }
  check.workspace = read_workspace(options, check.engines);
  return check;
}

/// Verilator does a few million operations a second.
void suggest_netlist(const ChosenStimulus& stimulus, const CheckOptions& check) {
  constexpr double long_run = 1 << 27;
  const auto fits = [](const Portion& portion) { return has_netlist(*portion.design); };
  if (!check.has(EngineKind::rtl) || stimulus.source->size() < long_run ||
      !std::all_of(stimulus.portions.begin(), stimulus.portions.end(), fits)) {
    return;
  }
  notice(fmt::format(
      "this is a long run for Verilator; '--engine {}' checks the datapath on the same operations "
      "much faster",
      to_string(parse_engine("netlist"))));
}

VerifyOutcome check_stimulus(const ChosenStimulus& stimulus, const CheckOptions& check, int jobs) {
  const bool lacks_verilator = check.has_netlist() && !check.has(EngineKind::rtl);
  if (lacks_verilator && check.engines.size() == 2 && check.coverage == nullptr &&
      !stimulus.portions.empty()) {
    return run_comparison(stimulus.portions, check, jobs);
  }
  VerifyOutcome outcome = run_verify(*stimulus.source, check, jobs);
  if (lacks_verilator && outcome.failure) {
    outcome.failure = replay(only_operation(*outcome.failure), check);
  }
  return outcome;
}

std::string core_row(const UserCore* core) {
  if (core == nullptr) return "";
  if (!core->products.is_whole()) {
    return row("core",
               "above n = 12 there is no model: only simulation and synthesis of the Verilog are "
               "compared");
  }
  return row("core", core->has_two_forms
                         ? "the RTL runs the Verilog, and the other engines the second form"
                         : "it came in one form, so it is compared with itself: only the unit "
                           "around it is verified");
}

void print_summary(const VerifyReport& report, const UserCore* core) {
  const VerifyOutcome& outcome = report.outcome;
  for (const DesignTally& tally : outcome.designs) {
    fmt::print("{:<6}{}: {}\n", tally.mismatches == 0 ? "ok" : "FAIL", tally.design,
               counted(tally.operations, "operation"));
  }
  std::vector<std::string> engines;
  for (const EngineKind kind : report.options.engines) engines.push_back(describe(kind));
  std::string text = row("stimulus", report.stimulus) + core_row(core);
  text += row("engines", fmt::format("{}: {} each", fmt::join(engines, ", "),
                                     counted(outcome.total.operations, "operation")));
  if (outcome.failure && outcome.failure->mismatch.engines.size() > engines.size()) {
    text += row("replayed", "1 operation, on rtl and the model too");
  }
  if (outcome.total.clocks > 0) {
    text +=
        row(report.options.any_latency ? "any latency" : "lock-step",
            counted(outcome.total.clocks, "clock") +
                (report.options.any_latency ? " of rtl, compared in order" : " of model and rtl") +
                ", with random stalls, bubbles and resets");
  }
  if (outcome.cases_without_flags > 0) {
    text += row("skipped", fmt::format("the file's flags, in {} that had none",
                                       counted(outcome.cases_without_flags, "case")));
  }
  fmt::print("{}{}", text, report.coverage ? report.coverage->text : "");

  const std::string operations = counted(outcome.total.operations, "operation");
  if (!report.mismatch) {
    fmt::print("PASS: {} agreed in {}\n", operations, format_duration(outcome.seconds));
    return;
  }
  const std::string lowest = report.options.has_netlist()
                                 ? lowest_rows(*outcome.failure->block.design, outcome.lowest)
                                 : "";
  fmt::print("\n{}{}\nFAIL: {} mismatch{} in the {} checked\n", report.mismatch->text, lowest,
             with_commas(outcome.total.mismatches), outcome.total.mismatches == 1 ? "" : "es",
             operations);
}

ExitStatus run_verify(const Invocation& invocation) {
  const Options& options = invocation.options;
  const ChosenStimulus stimulus =
      read_stimulus(options, default_verify_stimulus, VectorSource::Need::results);
  const int jobs = read_jobs(options);
  require_writable_reports(options);
  CheckOptions check = read_check_options(options, stimulus.user_core.get());
  const fs::path coverage_folder = options.text("out").value_or("axfp-coverage");
  std::optional<Coverage> coverage;
  if (options.has("coverage")) {
    require_writable(coverage_folder / "bins.csv");
    check.coverage = &coverage.emplace();
  }

  suggest_netlist(stimulus, check);
  const VerifyOutcome outcome = check_stimulus(stimulus, check, jobs);
  VerifyReport report{outcome, check, stimulus.description, std::nullopt};
  check.coverage = nullptr;
  if (coverage) report.coverage = report_coverage(*coverage, check, coverage_folder, jobs);
  if (!outcome.failure)
    require_one_multiplier(stimulus.user_core.get(),
                           "the engines agreed on this stimulus, but that is no pass");
  if (outcome.failure) {
    report.mismatch = report_mismatch(
        outcome, check,
        {invocation.program, options.text("out").value_or("axfp-mismatch"), stimulus.file});
  }
  print_summary(report, stimulus.user_core.get());
  if (const auto path = options.text("json")) write_verify_json(*path, report);
  if (const auto path = options.text("junit")) write_verify_junit(*path, report);
  return outcome.failure ? mismatched : agreed;
}

}  // namespace

Command verify_command() {
  return {"verify",
          "compare model, RTL and golden reference bit for bit",
          {"verify [UNIT] [OPERAND...] [OPTION...]"},
          "Runs the model and the RTL in lock-step under random stalls, bubbles and resets, and\n"
          "checks each result against the golden reference. Covers every mode that the options\n"
          "leave open. The default stimulus is the corner cases and 4,000,000 random operations.\n"
          "With no unit and no vector file it verifies both units. A netlist engine by itself is\n"
          "compared with the golden reference, and goes through 2^32 inputs in seconds.",
          join({design_option_specs(),
                generated_stimulus_specs(),
                {{"vectors", "FILE",
                  "a vector file, which counts as one more engine; - is standard input"},
                 {"nan", "any", "any NaN matches a vector file's NaN"},
                 {"engines", "E,E...",
                  "that 'axfp doctor' lists (default: model, rtl, and gpu or else cpu)"},
                 {"engine", "ENGINE", "the same as --engines"},
                 {"any-latency", "", "compare the RTL's results in order, not clock by clock"},
                 {"coverage", "", "report functional, line and toggle coverage"},
                 {"out", "DIR", "where files go (default: axfp-mismatch, axfp-coverage)"},
                 rtl_dir_option,
                 cache_option,
                 jobs_option,
                 json_option,
                 junit_option}}),
          {"verify mul --lut luts/tables/mbm_6.bin",
           "verify mul --format bf16 --core mbm --exhaustive --engine netlist",
           "verify mul --format fp16 --denorm allow --nan any --vectors testfloat.txt",
           "verify cosh --mant 16 --stages 4",
           "verify mul --rtl-dir my-rtl --random 100000000 --seed 7"},
          run_verify};
}

}  // namespace axfp::cli
