#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/reports/report_files.hpp"
#include "cli/reports/verify_report.hpp"
#include "cli/settings.hpp"
#include "cli/workload_options.hpp"
#include "design/dut.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp::cli {

VerifySettings read_verify_settings(const Invocation& invocation) {
  const Options& options = invocation.options;
  VerifySettings settings{read_workload(invocation, default_verify_stimulus)};
  options.at_most_one_of({"engines", "engine"});
  if (const auto names = options.text(options.has("engine") ? "engine" : "engines")) {
    for (const std::string& name : split(*names, ','))
      settings.engines.push_back(parse_engine(name));
  }
  settings.any_nan = read_any_nan(options) && options.has("vectors");
  settings.any_latency = options.has("any-latency");
  if (options.has("coverage"))
    settings.coverage_folder = options.text("out").value_or("axfp-coverage");
  settings.mismatch_folder = options.text("out").value_or(settings.mismatch_folder);
  return settings;
}

namespace {

void write_reports(const VerifyResult& result, const Invocation& invocation) {
  if (const auto path = invocation.options.text("json"))
    reports::write_json(*path, reports::verify_json(result, invocation.program));
  if (const auto path = invocation.options.text("junit"))
    write_file(*path, reports::verify_junit(result, invocation.program));
}

ExitStatus run_verify(const Invocation& invocation) try {
  const VerifySettings settings = read_verify_settings(invocation);
  require_writable_reports(invocation.options);

  const VerifyResult result = verify(settings, invocation.context);
  fmt::print("{}", reports::verify_text(result, invocation.program));
  write_reports(result, invocation);
  return result.passed() ? agreed : mismatched;
} catch (const RtlError& error) {
  write_reports({.fault = error.what()}, invocation);
  throw;
}

}  // namespace

Command verify_command() {
  return {
      "verify",
      "compare model, RTL and golden reference bit for bit",
      {"verify [UNIT] [OPERAND...] [OPTION...]"},
      "Runs the model and the RTL in lock-step under random stalls, bubbles and resets, and\n"
      "checks each result against the golden reference. Covers every mode that the options\n"
      "leave open. The default stimulus is the corner cases and 4,000,000 random operations.\n"
      "With no unit and no vector file it verifies mul and cosh. A netlist engine by itself is\n"
      "compared with the golden reference, and goes through 2^32 inputs in seconds.",
      join({design_option_specs(),
            generated_stimulus_specs(),
            {{"vectors", "FILE",
              "a vector file, which counts as one more engine; - is standard input"},

             {"engines", "E,E...",
              "that 'axfp doctor' lists (default: model, rtl, and gpu or else cpu)"},
             {"engine", "ENGINE", "the same as --engines"},
             {"any-latency", "", "compare the RTL's results in order, not clock by clock"},
             {"coverage", "", "report functional, line and toggle coverage"},
             {"out", "DIR", "where files go (default: axfp-mismatch, axfp-coverage)"},
             force_option,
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
