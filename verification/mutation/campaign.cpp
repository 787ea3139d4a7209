#include "verification/mutation/campaign.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include "design/dut.hpp"
#include "gpu/status.hpp"
#include "import/rtl/abc.hpp"
#include "logic/aiger.hpp"
#include "sim/engines/engine_plan.hpp"
#include "sim/netlist/datapath.hpp"
#include "sim/verilator/traffic.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"
#include "support/progress.hpp"
#include "support/text.hpp"
#include "verification/mutation/proofs.hpp"
#include "verification/workload.hpp"

namespace axfp {
namespace {

/// Most faults show at once. Proving the harmless ones after this many blocks is quicker than
/// simulating them to the end.
constexpr std::uint64_t first_round_blocks = 128;

/// Runs up to `blocks` more of the source on the mutants that are still open, and on the design.
void simulate(const Design& design, const Mutants& mutants, BlockSource& source,
              std::uint64_t blocks, const Context& context, std::vector<MutantOutcome>& outcomes) {
  // By number; 0 is the design as it is.
  std::vector<std::atomic<bool>> is_done(outcomes.size() + 1);
  for (const MutantOutcome& outcome : outcomes) {
    is_done[outcome.mutant.number] =
        outcome.status == MutantStatus::caught || outcome.status == MutantStatus::proved_same;
  }
  Progress progress{context, source.size()};
  parallel_for(blocks, context.jobs, [&](TaskQueue& queue) {
    std::vector<std::unique_ptr<Simulator>> simulators(is_done.size());
    Traffic traffic;
    std::vector<Outputs> outputs;
    for (Block block; queue.take() && source.next(block);) {
      drive_model(design, block.operations, traffic);

      for (std::size_t number = 0; number < is_done.size(); ++number) {
        if (is_done[number]) continue;
        if (!simulators[number]) simulators[number] = mutants.simulate(static_cast<int>(number));
        simulators[number]->run(traffic.inputs, outputs);
        if (std::equal(outputs.begin(), outputs.end(), traffic.outputs.begin(), look_alike))
          continue;
        if (number == 0)
          throw RtlError{"the RTL is not the model even with no fault planted: run 'axfp verify'"};
        if (!is_done[number].exchange(true)) outcomes[number - 1].status = MutantStatus::caught;
      }
      progress.advance(block.operations.size());
    }
  });
}

std::optional<Operation> first_wrong_input(NetlistEngine& engine, const Design& design) {
  constexpr std::uint64_t block_size = std::uint64_t{1} << 28;
  for (const Mode mode : binned_modes(design)) {
    const Stimulus stimulus = make_stimulus(design, Source::all, {mode});
    const Range all{0, std::uint64_t{1} << stimulus.space.index_bits()};
    for (std::uint64_t block = 0; block < all.block_count(block_size); ++block) {
      const Comparison found =
          engine.compare(stimulus, all.block(block, block_size), WithDigest::no);
      if (found.mismatches > 0) return found.lowest.front().operation;
    }
  }
  return std::nullopt;
}

/// Settles a mutant if the proofs can. Returns whether its handshake is proved and its datapath is
/// undecided, so that a run through every input would settle it.
bool prove(const MutantProver& prover, const MutantGates& gates, MutantOutcome& outcome) {
  using logic::Equivalence;
  if (outcome.mutant.is_on_register_control) return false;
  const Equivalence::Verdict handshake = prover.compare_handshake(outcome.mutant.number);
  if (handshake == Equivalence::different) outcome.status = MutantStatus::missed;
  if (handshake != Equivalence::equivalent) return false;

  const Equivalence datapath = prover.compare_datapath(outcome.mutant.number);
  if (datapath.verdict == Equivalence::equivalent) outcome.status = MutantStatus::proved_same;
  if (datapath.verdict == Equivalence::different) {
    outcome.status = MutantStatus::missed;
    outcome.witness = gates.witness(outcome.mutant.number, datapath.counterexample);
  }
  return datapath.verdict == Equivalence::undecided;
}

void exhaust(const Design& design, const MutantGates& gates, EngineKind kind,
             const Context& context, MutantOutcome& outcome) {
  const std::optional<logic::Graph> datapath = gates.datapath_for_engine(outcome.mutant.number);
  if (!datapath) return;
  logic::Netlist netlist =
      in_result_words(map_to_netlist(to_aiger(*datapath), "a mutant's netlist", context).netlist,
                      slice_layout(design));
  outcome.witness =
      first_wrong_input(*make_netlist_engine(kind, design, std::move(netlist), context), design);
  outcome.status = outcome.witness ? MutantStatus::missed : MutantStatus::same_on_every_input;
}

template <class Action>
void for_each_unsettled(std::vector<MutantOutcome>& outcomes, int jobs, Action action) {
  parallel_for(outcomes.size(), jobs, [&](std::size_t k) {
    if (outcomes[k].status == MutantStatus::unsettled) action(outcomes[k]);
  });
}

}  // namespace

std::string_view to_string(MutantStatus status) {
  constexpr std::array<std::string_view, 5> names{"caught", "proved", "exhausted", "missed",
                                                  "unsettled"};
  return names[static_cast<std::size_t>(status)];
}

MutationResult mutate(const MutationSettings& settings, const Context& context) {
  const Design& design = settings.request.design;
  const OpenWorkload work = open_workload(GeneratedWork{{settings.request}, settings.stimulus},
                                          VectorSource::Need::operands, context);
  BlockSource& source = *work.source;
  refuse_dut(design, "mutate");
  if (design.lanes > 1) throw InputError{"--lanes does not apply: every lane is the scalar unit"};
  if (settings.mutants < 1 || settings.mutants > Mutants::max_count)
    throw InputError{"a campaign has 1 to {} mutants", Mutants::max_count};
  EngineRequest request{Work::mutants};
  if (settings.exhaustive_engine) request.named = {*settings.exhaustive_engine};
  const EnginePlan plan = plan_engines(request, design, context);
  MutationResult result{
      {}, work.description, plan.engines.empty() ? std::nullopt : std::optional{plan.engine()}};

  const Mutants mutants{design, context, settings.mutants, settings.seed};
  std::vector<MutantOutcome>& outcomes = result.outcomes;
  for (const Mutant& mutant : mutants.list()) outcomes.push_back({mutant});
  simulate(design, mutants, source, first_round_blocks, context, outcomes);

  const MutantGates gates{design, mutants};
  const MutantProver prover{mutants, gates, context};
  std::vector<std::atomic<bool>> is_exhaustible(outcomes.size() + 1);
  context.notice("proving which survivors are harmless");
  for_each_unsettled(outcomes, context.jobs, [&](MutantOutcome& outcome) {
    is_exhaustible[outcome.mutant.number] = prove(prover, gates, outcome);
  });
  simulate(design, mutants, source, UINT64_MAX, context, outcomes);
  if (!result.exhaustive_engine) return result;

  // Each thread on a GPU has buffers of its own.
  constexpr int most_on_gpu = 4;
  const EngineKind kind = *result.exhaustive_engine;
  for_each_unsettled(outcomes,
                     runs_on_gpu(kind) ? std::min(context.jobs, most_on_gpu) : context.jobs,
                     [&](MutantOutcome& outcome) {
                       if (is_exhaustible[outcome.mutant.number])
                         exhaust(design, gates, kind, context, outcome);
                     });
  return result;
}

}  // namespace axfp
