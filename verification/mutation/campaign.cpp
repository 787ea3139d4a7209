#include "verification/mutation/campaign.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include "gpu/status.hpp"
#include "sim/engines/users_rtl.hpp"
#include "sim/netlist/datapath.hpp"
#include "sim/netlist/steps.hpp"
#include "sim/rtl_parameters.hpp"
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

/// A netlist engine does not go through the tags, which are the last inputs.
bool reads_tag(const Netlist& netlist) {
  const StepList list = to_steps(netlist, std::vector<std::optional<bool>>(netlist.inputs));
  const auto is_tag = [&](StepList::Value value) {
    return value < list.first_step() && value >= list.first_step() - simulated_tag_bits;
  };
  return std::any_of(list.outputs.begin(), list.outputs.end(), is_tag) ||
         std::any_of(list.steps.begin(), list.steps.end(), [&](StepList::Step step) {
           return is_tag(step.first) || is_tag(step.second);
         });
}

/// A mutant is the same if its handshake and tag are in every sequence, and its datapath is on
/// every input: each register moves a tag and its data together. Returns whether only the latter
/// is left open.
bool prove(const Design& design, const Mutants& mutants, const Netlist& datapath,
           const Context& context, MutantOutcome& outcome) {
  if (outcome.mutant.is_on_register_control) return false;
  const int number = outcome.mutant.number;
  const Answer handshake = prove_handshake(mutants, number, context);
  if (handshake == Answer::different) outcome.status = MutantStatus::missed;
  if (handshake != Answer::same) return false;

  const Proof proof = prove_datapath(mutants, datapath, slice_layout(design), number, context);
  if (proof.answer == Answer::same) outcome.status = MutantStatus::proved_same;
  if (proof.answer == Answer::different) {
    outcome.status = MutantStatus::missed;
    outcome.witness = proof.witness;
    if (outcome.witness && design.random_bits > 0)
      outcome.witness->mode.rounding = Rounding::stochastic;
  }
  return proof.answer == Answer::unknown;
}

void exhaust(const Design& design, const Netlist& datapath, EngineKind kind, const Context& context,
             MutantOutcome& outcome) {
  Netlist selected =
      with_last_inputs_fixed(datapath, Mutants::selector_bits, outcome.mutant.number);
  if (reads_tag(selected)) return;
  selected = with_last_inputs_fixed(std::move(selected), 1 + simulated_tag_bits, 0);
  outcome.witness =
      first_wrong_input(*make_netlist_engine(kind, design, std::move(selected), context), design);
  outcome.status = outcome.witness ? MutantStatus::missed : MutantStatus::same_on_every_input;
}

std::optional<EngineKind> exhaustive_engine(std::optional<EngineKind> wanted,
                                            const Design& design) {
  const int bits = make_stimulus(design, Source::all, {}).space.index_bits();
  if (!wanted) {
    constexpr int quick_on_cpu = 24;
    if (bits > (gpu_status().works ? usual_whole_space_bits : quick_on_cpu)) return std::nullopt;
    return netlist_engine();
  }
  if (!is_netlist(*wanted) || bits > usual_whole_space_bits) {
    throw InputError{"--engine takes a netlist engine, for a design with at most 2^32 inputs"};
  }
  return usable_engine(wanted, design);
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
  MutationResult result{
      {}, work.description, exhaustive_engine(settings.exhaustive_engine, design)};

  const Mutants mutants{design, context, settings.mutants, settings.seed};
  std::vector<MutantOutcome>& outcomes = result.outcomes;
  for (const Mutant& mutant : mutants.list()) outcomes.push_back({mutant});
  simulate(design, mutants, source, first_round_blocks, context, outcomes);

  const Netlist datapath = mutants.datapath();
  std::vector<std::atomic<bool>> is_exhaustible(outcomes.size() + 1);
  context.notice("proving which survivors are harmless");
  for_each_unsettled(outcomes, context.jobs, [&](MutantOutcome& outcome) {
    is_exhaustible[outcome.mutant.number] = prove(design, mutants, datapath, context, outcome);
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
                         exhaust(design, datapath, kind, context, outcome);
                     });
  return result;
}

}  // namespace axfp
