#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/reports/eval_report.hpp"
#include "cli/reports/report_files.hpp"
#include "cli/workload_options.hpp"
#include "design/rounding_options.hpp"
#include "import/loader/dut_loader.hpp"
#include "sim/engines/users_rtl.hpp"

namespace axfp::cli {
namespace {

void evaluate_operands(const Invocation& invocation, EngineKind kind) {
  const Options& options = invocation.options;
  require_one_direction(invocation.options, "eval");
  const auto [requested, modes] = read_request(invocation);
  const Design design = restricted_to_modes(requested, {modes.base}, invocation.context);
  const Operations operations = read_operands(invocation, design, modes.base);
  refuse_words_after(options, 1 + operations.columns());
  require_writable_reports(options);

  std::vector<Result> results(operations.size());
  make_engine(engine_for_results(kind, design, invocation.context), design, invocation.context)
      ->evaluate(operations, results);
  fmt::print("{}", reports::eval_text(design, operations, results, kind));
  reports::warn_of_known_faults(design, operations, invocation.context);
  if (const auto path = options.text("json"))
    reports::write_json(*path, reports::eval_json(design, operations, results, kind));
}

void evaluate_file(const Invocation& invocation, EngineKind kind) {
  refuse_words_after(invocation.options, 1);
  invocation.options.at_most_one_of({"vectors", "json"});
  evaluate_workload(read_vector_file(invocation), kind, invocation.context,
                    [&](const Block& block, const std::vector<Result>& results) {
                      reports::warn_of_known_faults(*block.design, block.operations,
                                                    invocation.context);
                      fmt::print("{}", reports::block_text(block, results, kind));
                    });
}

ExitStatus run_eval(const Invocation& invocation) {
  const EngineKind kind =
      read_engine(invocation.options)
          .value_or(invocation.options.has("dut") ? EngineKind::rtl : EngineKind::model);
  if (invocation.options.has("vectors")) {
    evaluate_file(invocation, kind);
  } else {
    evaluate_operands(invocation, kind);
  }
  return agreed;
}

}  // namespace

Command eval_command() {
  return {
      "eval",
      "compute one result and explain it, or fill in a vector file",
      {"eval UNIT OPERAND... [OPTION...]", "eval [UNIT] --vectors FILE [OPTION...]"},
      "Shows a result's fields, value and flags, the true value and the error. 0x3fc00000 is a\n"
      "bit pattern; 1.5, -2e-40, 0x1.8p0, inf and nan are values, rounded to the nearest of the\n"
      "format. With --vectors, prints the file's cases with result and flags computed.",
      join({design_option_specs(),
            {{"vectors", "FILE", "a vector file; - is standard input"},
             {"engine", "ENGINE", "any that 'axfp doctor' lists (default: model; rtl for a --dut)"},
             rtl_dir_option,
             cache_option,
             json_option}}),
      {"eval mul 1.5 1.75 --format bf16 --core mitchell",
       "eval cosh 7.97 --algo intel-ep --round up",
       "eval mul 0x00800000 0x3f7fffff --denorm allow --engine rtl",
       "eval mul --format fp16 --vectors operands.txt > cases.txt"},
      run_eval};
}

}  // namespace axfp::cli
