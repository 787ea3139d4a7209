#include "verification/proof/core_proof.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "logic/algebra/rewriting.hpp"
#include "logic/simulator.hpp"
#include "logic/words.hpp"

namespace axfp::proof {
namespace {

using namespace logic;

constexpr int conflicts_for_sweeping = 200'000;
/// In evaluations of a gate on 64 pairs. The first takes a twentieth of a second.
constexpr double quick_enumeration = 3e7;
constexpr double longest_enumeration = 5e9;

Bits varying_inputs(const Graph& miter) {
  Bits inputs;
  for (const std::uint32_t node : miter.cone(miter.outputs)) {
    if (miter.is_leaf(node)) inputs.push_back(literal_of(node));
  }
  return inputs;
}

Equivalence enumerate(const Graph& miter) {
  const Bits inputs = varying_inputs(miter);
  Simulator simulator{miter};
  for (std::uint64_t first = 0; first < std::uint64_t{1} << inputs.size(); first += lane_count) {
    for (int bit = 0; const Literal input : inputs) simulator.set(input, counter_bit(first, bit++));
    simulator.evaluate();
    const Lanes differs = simulator[miter.outputs.front()];
    if (differs == 0) continue;
    Equivalence found{Equivalence::different};
    for (const Literal input : miter.inputs())
      found.counterexample.push_back((simulator[input] >> std::countr_zero(differs) & 1) != 0);
    return found;
  }
  return {Equivalence::equivalent};
}

/// A core with the cut's constants in the place of those inputs.
Graph with_constants(const Graph& core, const ProductCut& cut) {
  Graph copy;
  copy.add_inputs(core.inputs().size());
  copy.outputs = instantiate(core, cut.core_inputs(copy), copy);
  return pruned(copy);
}

Equivalence multiplies(const Graph& core, const ProductCut& cut) {
  const Bits factors = cut.core_inputs(core);
  const std::size_t n = factors.size() / 2;
  return check_multiplier(core, slice(factors, 0, n), slice(factors, n, n));
}

}  // namespace

CoreProof prove_core(const CoreDefinition& definition, const ProductCut& cut) {
  const Graph found = with_constants(cut.core, cut);
  const Graph wanted = with_constants(definition.gates, cut);
  Graph miter;
  const Bits inputs = miter.add_inputs(found.inputs().size());
  const Bits product = instantiate(found, inputs, miter);
  miter.outputs = {inverse(equals(miter, product, instantiate(wanted, inputs, miter)))};
  if (miter.outputs.front() == low) return {{Equivalence::equivalent}, "the same gates", miter};

  const double enumeration = std::ldexp(static_cast<double>(miter.size()),
                                        static_cast<int>(varying_inputs(miter).size())) /
                             lane_count;
  if (enumeration <= quick_enumeration) return {enumerate(miter), "every input", miter};
  // Two wide cores that both multiply exactly are equal, however they are built.
  if (definition.is_exact || multiplies(wanted, cut).verdict == Equivalence::equivalent) {
    if (Equivalence outcome = multiplies(found, cut); outcome.verdict != Equivalence::undecided)
      return {std::move(outcome), "algebra", miter};
  }
  if (enumeration <= longest_enumeration) return {enumerate(miter), "every input", miter};
  return {check_equivalence(wanted, found, conflicts_for_sweeping), "SAT sweeping", miter};
}

}  // namespace axfp::proof
