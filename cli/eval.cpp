#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/explain.hpp"
#include "cli/reports.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "verification/packed_words.hpp"
#include "verification/real.hpp"
#include "verification/vector_source.hpp"

namespace axfp::cli {
namespace {

void explain(const Design& design, const Operation& operation, Result result) {
  std::string text = operand_rows(design, operation);
  text += row("result", explain_bits(design.out_format, result.bits));
  text += row("flags", explain_flags(result.flags));

  const Real truth = true_value(design.unit, design.format, operation);
  const Real value = to_real(design.out_format, result.bits);
  const bool beyond_mpfr =
      design.unit == Unit::cosh && mpfr_inf_p(truth.get()) != 0 &&
      (operation.a & design.format.magnitude_mask()) <= design.format.max_finite();
  text += row("true", beyond_mpfr ? "finite, but above 10^300000000" : truth.to_string(21));
  if (truth.is_finite_nonzero() && mpfr_number_p(value.get()) != 0) {
    const Deviation error = deviation(value, truth, design.out_format);
    text += row("error", fmt::format("{:+.6g} ulp, relative {:+.6g}", error.ulps + 0.0,
                                     error.relative + 0.0));
  }
  fmt::print("{}", text);
}

void warn_if_doubled(const Design& design, const Operation& operation) {
  const std::uint64_t x = operation.a & fp32.magnitude_mask();
  if (design.algo == CoshAlgo::intel_ep && x >= first_doubled_input && x <= last_doubled_input) {
    notice(
        fmt::format("warning: at 0x{:08X} intel-ep is twice too large, as Intel's kernel is; "
                    "--algo poly repairs that",
                    operation.a));
  }
}

void evaluate_operands(const Options& options, EngineKind kind) {
  const Request request = read_request(options);
  const std::vector<Operation> operations =
      read_operands(options, request.design, request.modes.base);
  refuse_words_after(options, 1 + operand_count(request.design.unit));
  require_writable_reports(options);
  const Design& design = request.design;
  std::vector<Result> results(operations.size());
  make_engine(kind, design, read_workspace(options, {kind}))->evaluate(operations, results);
  fmt::print("{}, on {}\n", describe(design, {request.modes.base}), describe(kind));
  for (int lane = 0; lane < design.lanes; ++lane) {
    if (design.lanes > 1) fmt::print("lane {}\n", lane);
    explain(design, operations[lane], results[lane]);
    warn_if_doubled(design, operations[lane]);
  }
  if (design.lanes > 1) {
    const PackedResult packed = to_packed_hex(design.out_format, results);
    fmt::print("all lanes\n{}{}", row("result_o", "0x" + packed.bits),
               row("flags_o", "0x" + packed.flags));
  }
  if (const auto path = options.text("json"))
    write_eval_json(*path, design, operations, results, kind);
}

void print_block(const Block& block, const std::vector<Result>& results) {
  std::string text;
  auto directive = block.directives.begin();
  for (std::size_t position = 0; position <= results.size(); ++position) {
    for (; directive != block.directives.end() && directive->position == position; ++directive) {
      text += directive->text + '\n';
    }
    if (position == results.size()) break;
    text += format_case(*block.design, block.operations[position], results[position]) + '\n';
  }
  fmt::print("{}", text);
}

void evaluate_file(const Options& options, EngineKind kind) {
  refuse_words_after(options, 1);
  options.at_most_one_of({"vectors", "json"});
  VectorSource source{options.required("vectors"), optional_unit(options), options,
                      VectorSource::Need::operands, core_loader(options)};
  const Workspace workspace = read_workspace(options, {kind});
  std::shared_ptr<const Design> design;
  std::unique_ptr<Engine> engine;
  std::vector<Result> results;
  for (Block block; source.next(block);) {
    results.resize(block.operations.size());
    if (!results.empty()) {
      if (block.design != design) engine = make_engine(kind, *block.design, workspace);
      design = block.design;
      engine->evaluate(block.operations, results);
    }
    for (const Operation& operation : block.operations) warn_if_doubled(*block.design, operation);
    print_block(block, results);
  }
}

ExitStatus run_eval(const Invocation& invocation) {
  const Options& options = invocation.options;
  const EngineKind kind = parse_engine(options.text("engine").value_or("model"));
  if (options.has("vectors")) {
    evaluate_file(options, kind);
  } else {
    evaluate_operands(options, kind);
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
             {"engine", "ENGINE", "any that 'axfp doctor' lists (default: model)"},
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
