#include "verification/mutation/proofs.hpp"

#include <algorithm>

#include "import/rtl/abc.hpp"
#include "import/rtl/yosys_tool.hpp"
#include "logic/aiger.hpp"
#include "logic/words.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

using logic::Equivalence;

/// A conflict takes longer in a larger graph. With these limits the solver gives up after some
/// seconds at any size.
int max_conflicts_for(const logic::Graph& datapath) {
  return static_cast<int>(
      std::clamp<std::size_t>(1'500'000'000 / datapath.size(), 10'000, 300'000));
}

/// Property-directed reachability, with limits on its frames and on each question's conflicts. It
/// takes every register to start at 0, so `zero` first inverts those that start at 1.
constexpr const char* model_checking = "zero; pdr -F 200 -C 10000";

}  // namespace

MutantProver::MutantProver(const Mutants& mutants, const MutantGates& gates, const Context& context)
    : mutants_{mutants},
      gates_{gates},
      context_{context},
      handshake_{gates.handshake(0)},
      datapath_{gates.datapath(0)} {}

Equivalence::Verdict MutantProver::compare_handshake(int number) const {
  const logic::Graph mutant = gates_.handshake(number);
  if (mutant == handshake_) return Equivalence::equivalent;

  logic::Graph miter;
  const logic::Bits inputs = miter.add_inputs(mutant.inputs().size());
  const logic::Bits wanted = instantiate(handshake_, inputs, miter);
  miter.outputs = {logic::inverse(equals(miter, wanted, instantiate(mutant, inputs, miter)))};
  miter = pruned(miter);
  // ABC refuses to check a model with no registers, as of a unit with no stages.
  if (miter.registers().empty()) miter.add_register(false);
  const std::string log =
      run_abc(to_aiger(miter), model_checking, "", "a mutant's proof", context_).text;
  if (log.find("Property proved") != std::string::npos) return Equivalence::equivalent;
  return log.find("was asserted in frame") != std::string::npos ? Equivalence::different
                                                                : Equivalence::undecided;
}

Equivalence MutantProver::compare_datapath(int number) const {
  const auto prove = [&](const std::filesystem::path& /*scratch*/) {
    const Equivalence found =
        check_equivalence(datapath_, gates_.datapath(number), max_conflicts_for(datapath_));
    const std::vector<bool>& inputs = found.counterexample;
    return Words{std::to_string(found.verdict), {inputs.begin(), inputs.end()}};
  };
  const std::string key =
      content_hash({context_.program_identity(), mutants_.key(), std::to_string(number)});
  const Words texts = obtain_yosys_texts("proofs/" + key, context_, prove).texts;
  return {static_cast<Equivalence::Verdict>(std::stoi(texts.at(0))),
          {texts.at(1).begin(), texts.at(1).end()}};
}

}  // namespace axfp
