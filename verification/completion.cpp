#include "verification/completion.hpp"

#include <cmath>

#include "design/hardware.hpp"
#include "design/specification/product.hpp"
#include "design/stimulus_choice.hpp"
#include "design/user_core.hpp"
#include "design/wide_cores.hpp"
#include "import/loader/product_range.hpp"
#include "sim/engines/engine_plan.hpp"
#include "sim/netlist/datapath.hpp"
#include "support/error.hpp"
#include "support/output_folder.hpp"
#include "support/run_files.hpp"
#include "verification/compare_job.hpp"

namespace axfp {
namespace {

/// The bounded effort: conflicts of the SAT solver, or AND gates times operations.
constexpr int bounded_conflicts = 400'000;
constexpr double bounded_gate_operations = 1e14;
/// Moving operations in and out costs as much as this many gates.
constexpr double least_gates = 2500;
/// Each gate of a clocked netlist costs about as much as this many, over the clocks of an
/// operation.
constexpr double clocked_slowness = 200;
/// Up to here, running every input is quicker than starting a proof.
constexpr int quicker_than_proof_bits = 24;

[[noreturn]] void refuse_proof(const std::string& cause) {
  throw InputError{"there can be no proof: {}. 'axfp verify' checks a sample", cause};
}

bool has_table_gates(const Design& design) {
  return design.core.mant() <= proof::max_specified_table_mant;
}

std::optional<proof::CoreDefinition> core_definition(const Design& design, const Context& context) {
  const Core& core = design.core;
  const int bits = core.mant() + 1;
  const auto users_gates = [&] { return core_gates(design.user_core->verilog, bits, context); };
  if (!design.unit->takes_core(design)) return std::nullopt;
  if (specification::multiplies_exactly(core.kind())) return proof::exact_core(bits);
  if (core.wide() != nullptr) {
    const logic::Graph* const gates = wide_gates_of(core);
    return proof::wide_core(gates != nullptr ? *gates : users_gates(),
                            design.user_core->most_leading_zeros);
  }
  if (core.table() == nullptr) return std::nullopt;
  if (has_table_gates(design)) return proof::table_core(*core.table());
  return proof::table_core(*core.table(), users_gates());
}

Proof prove_design(const LoadedDesign& loaded, const CompletionSettings& settings,
                   const Context& context) {
  ProofSettings limits{.max_conflicts = bounded_conflicts};
  if (settings.effort == CompletionSettings::Effort::proof)
    limits = {.max_seconds = settings.max_seconds};
  const proof::Problem problem = proof_problem(loaded, context);
  if (settings.folder.empty()) return proof::prove(problem, limits, context);

  OutputFolder folder{settings.folder / "obligations", "prove", may_replace_users_files(), context};
  limits.keep = [&](const Sources& files) {
    for (const SourceFile& file : files) folder.claim(file.name);
    folder.write(files);
  };
  Proof proof = proof::prove(problem, limits, context);
  folder.remove_stale();
  return proof;
}

void run_every_input(const LoadedDesign& loaded, Completion& completion, const Context& context) {
  const auto design = std::make_shared<const Design>(loaded.design);
  const GeneratedStimulus all = parts_of(SpaceStimulus{}, *design, loaded.modes).front();
  const EnginePlan plan = plan_engines({Work::every_input, {netlist_engine()}}, *design, context);
  const Verdict verdict =
      run_comparison({{design, all.stimulus, all.range}}, {plan.engines, context});
  completion.is_exhaustive = true;
  completion.worst = verdict.worst;
  if (const std::optional<Failure>& failure = verdict.failure)
    completion.counterexample = failure->block.operations[failure->mismatch.position];
}

}  // namespace

std::optional<std::string> why_unspecified(const Design& design) {
  const UnitSpecification* const specification = specification_of(*design.unit);
  if (specification == nullptr)
    return fmt::format("{} has no specification as gates", design.unit->name);
  if (match_rule(design).needs_values()) return "bounds and domains have no specification as gates";
  if (std::string cause = specification->why_unspecified(design); !cause.empty()) return cause;
  const bool needs_verilog =
      design.core.wide() != nullptr || (design.core.table() != nullptr && !has_table_gates(design));
  if (!needs_verilog || has_verilog_core(design)) return std::nullopt;
  return fmt::format(
      "a proof needs the Verilog of a core that is no built-in one and has M above {}",
      proof::max_specified_table_mant);
}

void require_specified(const Design& design) {
  if (const auto cause = why_unspecified(design)) refuse_proof(*cause);
}

proof::Problem proof_problem(const LoadedDesign& loaded, const Context& context) {
  const Design& design = loaded.design;
  return {design, loaded.modes, match_rule(design), obtain_gates(design, context),
          core_definition(design, context)};
}

Completion complete(const LoadedDesign& loaded, const CompletionSettings& settings,
                    const Context& context) {
  const Design& design = loaded.design;
  const bool is_bounded = settings.effort == CompletionSettings::Effort::bounded;
  const int bits = make_stimulus(design, Source::all, loaded.modes).space.index_bits();
  Completion completion{describe(design, loaded.modes)};
  const auto give_up = [&](const std::string& cause) {
    if (!is_bounded) refuse_proof(cause);
    completion.why_not_tried = cause;
    return completion;
  };
  if (design.hardware->keeps_sum) return give_up("it keeps its own sum, so c can't be chosen");
  std::optional<std::string> no_proof = why_unspecified(design);
  if (no_proof && (!is_bounded || bits > usual_whole_space_bits)) return give_up(*no_proof);
  if (const auto cause = why_no_netlist(design)) return give_up(*cause);
  const Clocking clocking = clocking_of(design, context);
  if (!clocking.has_datapath) {
    no_proof = "it is no plain pipeline: " + clocking.cause;
    if (bits > usual_whole_space_bits) return give_up(*no_proof);
  }

  if (!no_proof && (!is_bounded || bits > quicker_than_proof_bits)) {
    const Proof& proof = completion.proof.emplace(prove_design(loaded, settings, context));
    completion.counterexample = proof.counterexample;
    const bool is_out_of_time = !is_bounded && proof.seconds >= settings.max_seconds;
    if (proof.status != ProofStatus::undecided || bits > usual_whole_space_bits || is_out_of_time)
      return completion;
  }
  const double gates = std::max(
      least_gates,
      clocking.is_needed()
          ? clocked_slowness *
                static_cast<double>(obtain_clocked_netlist(design, context).netlist.gates.size())
          : static_cast<double>(obtain_gates(design, context).size()));
  if (is_bounded && std::ldexp(gates * loaded.modes.size(), bits) > bounded_gate_operations) {
    if (no_proof) completion.why_not_tried = *no_proof + ", and every input would take long";
    return completion;
  }
  run_every_input(loaded, completion, context);
  return completion;
}

}  // namespace axfp
