#include "verification/mutation/campaign.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include "sim/netlist/datapath.hpp"
#include "sim/netlist/steps.hpp"
#include "sim/rtl_parameters.hpp"
#include "support/error.hpp"
#include "support/progress.hpp"
#include "support/text.hpp"
#include "support/workers.hpp"
#include "verification/mutation/proofs.hpp"
#include "verification/traffic.hpp"

namespace axfp {
namespace {

/// By number, 0 included.
std::vector<std::atomic<bool>> simulate(const Design& design, const Mutants& mutants,
                                        BlockSource& source, int jobs) {
  std::vector<std::atomic<bool>> is_caught(mutants.list().size() + 1);
  Progress progress{source.size()};
  run_workers(jobs, [&](const std::atomic<bool>& stop) {
    std::vector<std::unique_ptr<Simulator>> simulators(is_caught.size());
    Traffic traffic;
    std::vector<Outputs> outputs;
    for (Block block; !stop && source.next(block);) {
      drive_model(design, block.operations, traffic);
      outputs.resize(traffic.outputs.size());
      for (std::size_t number = 0; number < is_caught.size(); ++number) {
        if (is_caught[number]) continue;
        if (!simulators[number]) simulators[number] = mutants.simulate(static_cast<int>(number));
        simulators[number]->run(traffic.inputs, outputs);
        if (!std::equal(outputs.begin(), outputs.end(), traffic.outputs.begin(), look_alike))
          is_caught[number] = true;
      }
      if (is_caught[0])
        throw RtlError{"the RTL is not the model even with no fault planted: run 'axfp verify'"};
      progress.advance(block.operations.size());
    }
  });
  return is_caught;
}

std::optional<Operation> first_wrong_input(NetlistEngine& engine, const Design& design) {
  constexpr std::uint64_t block_size = std::uint64_t{1} << 28;
  for (int mode = 0; mode < mode_count; ++mode) {
    const Stimulus stimulus = make_stimulus(design, Source::all, {mode_at(mode)});
    const Range all{0, std::uint64_t{1} << Space{stimulus}.index_bits()};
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
/// every input: each register moves a tag and its data together.
void settle(const Design& design, const Mutants& mutants, const Netlist& datapath,
            const Campaign& campaign, MutantOutcome& outcome) {
  if (outcome.mutant.is_on_register_control) return;
  const Cache cache{campaign.workspace.cache};
  const int number = outcome.mutant.number;
  const Answer handshake = prove_handshake(mutants, number, cache);
  if (handshake == Answer::different) outcome.fate = Fate::missed;
  if (handshake != Answer::same) return;

  const Proof proof = prove_datapath(mutants, datapath, slice_layout(design), number, cache);
  if (proof.answer == Answer::same) {
    outcome.fate = Fate::proved_same;
  } else if (proof.answer == Answer::different) {
    outcome.fate = Fate::missed;
    outcome.witness = proof.witness;
  } else if (campaign.exhaustive_engine) {
    Netlist selected = with_last_inputs_fixed(datapath, Mutants::selector_bits, number);
    if (reads_tag(selected)) return;
    selected = with_last_inputs_fixed(std::move(selected), 1 + simulated_tag_bits, 0);
    const auto engine =
        make_netlist_engine(*campaign.exhaustive_engine, design, std::move(selected), cache);
    outcome.witness = first_wrong_input(*engine, design);
    outcome.fate = outcome.witness ? Fate::missed : Fate::same_on_every_input;
  }
}

}  // namespace

std::string_view to_string(Fate fate) {
  constexpr std::array<std::string_view, 5> names{"caught", "proved", "exhausted", "missed",
                                                  "unsettled"};
  return names[static_cast<std::size_t>(fate)];
}

std::vector<MutantOutcome> run_campaign(const Design& design, BlockSource& source,
                                        const Campaign& campaign) {
  require_products(design, "mutate");
  const Mutants mutants{design, campaign.workspace, campaign.mutants, campaign.seed};
  const std::vector<std::atomic<bool>> is_caught = simulate(design, mutants, source, campaign.jobs);
  std::vector<MutantOutcome> outcomes;
  std::vector<std::size_t> survivors;
  for (const Mutant& mutant : mutants.list()) {
    if (!is_caught[mutant.number]) survivors.push_back(outcomes.size());
    outcomes.push_back({mutant, is_caught[mutant.number] ? Fate::caught : Fate::unsettled});
  }
  if (survivors.empty()) return outcomes;

  notice("settling " + counted(survivors.size(), "survivor"));
  const Netlist datapath = mutants.datapath();
  std::atomic<std::size_t> next = 0;
  // Each thread on a GPU has buffers of its own.
  constexpr int most_on_gpu = 4;
  const bool on_gpu = campaign.exhaustive_engine == EngineKind::netlist_gpu;
  run_workers(on_gpu ? std::min(campaign.jobs, most_on_gpu) : campaign.jobs,
              [&](const std::atomic<bool>& stop) {
                for (std::size_t k = next++; k < survivors.size() && !stop; k = next++) {
                  settle(design, mutants, datapath, campaign, outcomes[survivors[k]]);
                }
              });
  return outcomes;
}

}  // namespace axfp
