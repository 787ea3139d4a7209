#include "cli/workload_options.hpp"

#include "cli/common_options.hpp"
#include "design/rounding_options.hpp"
#include "import/loader/dut_loader.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp::cli {

VectorFile read_vector_file(const Invocation& invocation) {
  const Options& options = invocation.options;
  require_one_direction(options, "a vector file's case");
  VectorFile file{options.required("vectors")};
  if (optional_unit(options) != nullptr || options.has("dut"))
    file.request = read_request(invocation);
  file.rtl = file.request ? file.request->design.rtl : read_rtl_dir(options);
  file.stages = options.small_number("stages", 0, INT32_MAX);
  file.lanes = options.small_number("lanes", 1, INT32_MAX);
  file.has_fixed_mode = options.has("fixed-mode");
  file.has_more_rounding = options.has("more-rounding");

  Options given = without_dut(options);
  if (file.request && file.request->design.dut) {
    given = file.request->design.unit->with_shorthands_expanded(given);
    if (given.has("fp-control")) file.given_options = {"round", "denorm"};
  }
  for (const char* name : {"stages", "lanes", "fixed-mode", "live-modes", "more-rounding", "nan"})
    given.erase(name);
  for (const OptionSpec& spec : design_option_specs()) {
    if (given.has(spec.name)) file.given_options.emplace_back(spec.name);
  }
  return file;
}

Workload read_workload(const Invocation& invocation, const StimulusChoice& fallback) {
  const Options& options = invocation.options;
  refuse_contradictory_stimulus(options);
  const Unit* const unit = options.has("dut") ? &required_unit(options) : optional_unit(options);
  if (options.positionals().size() > 1) {
    for (const OptionSpec& spec : join({generated_stimulus_specs(), {{"vectors"}}})) {
      if (!options.has(spec.name)) continue;
      throw InputError{"--{} and the operand '{}' contradict each other", spec.name,
                       excerpt(options.positionals()[1])};
    }
    const Request request = read_request(invocation);
    return ListedWork{request, read_operands(invocation, request.design, {})};
  }
  if (options.has("vectors")) return read_vector_file(invocation);

  GeneratedWork work{{}, read_stimulus_choice(options, fallback)};
  if (unit != nullptr) {
    work.requests.push_back(read_request(invocation));
    return work;
  }
  DesignReader reader{{}, make_code_loader(invocation.context)};
  const auto rtl = read_rtl_dir(options);
  for (const Unit* each : all_units()) {
    if (each->runs_unnamed)
      work.requests.emplace_back(reader.read(*each, options)).design.rtl = rtl;
  }
  return work;
}

}  // namespace axfp::cli
