#include "verification/proof/simulation.hpp"

#include <algorithm>

#include "design/dut.hpp"
#include "logic/sat.hpp"

namespace axfp::proof {
namespace {

using logic::lane_count;
using logic::Lanes;

constexpr int operations_before_sat = 1 << 13;
constexpr int conflicts_per_signal = 50;
/// In assignments of a variable, which is what easy questions spend their time on.
constexpr std::int64_t effort_on_rare_signals = 20'000'000;
constexpr int assignments_per_conflict = 500;

/// The solver's inputs, with random ones where the signal doesn't depend on them. All but the first
/// few also have one input flipped.
std::vector<Operation> around_solution(const Problem& problem, const logic::Solver& solver,
                                       Literal signal, std::mt19937_64& generator) {
  const Graph& gates = problem.gates;
  const std::vector<std::uint32_t> cone = gates.cone({&signal, 1});
  std::vector<Operation> operations = random_operations(problem, generator() >> 8, lane_count);
  for (int lane = 0; lane < lane_count; ++lane) {
    std::vector<bool> inputs = inputs_for(problem, operations[lane]);
    for (const Literal input : gates.inputs()) {
      const std::uint32_t node = logic::node_of(input);
      if (std::ranges::binary_search(cone, node))
        inputs[gates.index_of(node)] = solver.leaf_value(node);
    }
    if (lane >= lane_count / 4) inputs[generator() % inputs.size()].flip();
    operations[lane] = operation_for(problem, inputs);
  }
  return operations;
}

}  // namespace

std::vector<Operation> random_operations(const Problem& problem, std::uint64_t first, int count) {
  Operations columns;
  generate(make_stimulus(problem.design, Source::random, problem.modes),
           {first, static_cast<std::uint64_t>(count)}, columns);
  std::vector<Operation> operations(count);
  for (int row = 0; row < count; ++row) operations[row] = columns[row];
  return operations;
}

logic::Signatures::Given signatures_of(const Problem& problem, const Graph& gates,
                                       const std::vector<Operation>& operations) {
  logic::Signatures::Given given;
  for (int run = 0; run < logic::Signature::runs; ++run) {
    const std::vector<bool> inputs = inputs_for(problem, operations.at(run));
    for (std::size_t k = 0; k < inputs.size(); ++k) {
      if (inputs[k]) given[logic::node_of(gates.inputs()[k])].set(run);
    }
  }
  return given;
}

std::optional<Operation> GateSimulation::first_mismatch(const std::vector<Operation>& operations) {
  const Design& design = problem_.design;
  const int result_bits = design.out_format.width();
  for (std::size_t first = 0; first < operations.size(); first += lane_count) {
    // Spare lanes repeat the last operation.
    Operations batch;
    std::vector<Lanes> words(gates_.inputs().size());
    for (int lane = 0; lane < lane_count; ++lane) {
      const Operation& operation = operations[std::min(first + lane, operations.size() - 1)];
      batch.push_back(operation);
      const std::vector<bool> inputs = inputs_for(problem_, operation);
      for (std::size_t k = 0; k < words.size(); ++k) words[k] |= Lanes{inputs[k]} << lane;
    }
    for (std::size_t k = 0; k < words.size(); ++k) simulator_.set(gates_.inputs()[k], words[k]);
    simulator_.evaluate();
    for (Literal signal = 0; signal < was_high_.size(); ++signal) {
      if (simulator_[signal] != 0) was_high_[signal] = true;
    }

    std::array<Result, lane_count> wanted;
    design.unit->compute(design, batch, wanted);
    for (int lane = 0; lane < lane_count; ++lane) {
      Result found{};
      for (int bit = 0; const Literal output : gates_.outputs) {
        const std::uint64_t value = simulator_[output] >> lane & 1;
        if (bit < result_bits) found.bits |= value << bit;
        if (bit >= result_bits) found.flags |= value << (bit - result_bits);
        ++bit;
      }
      if (!rule_.matches(design.out_format, found, wanted[lane]) &&
          !is_ignored(design, rule_.ignored, batch[lane]))
        return batch[lane];
    }
  }
  return std::nullopt;
}

std::optional<Operation> mismatch_at_rare_signal(const Problem& problem) {
  GateSimulation simulation{problem};
  if (auto found = simulation.first_mismatch(random_operations(problem, 0, operations_before_sat)))
    return found;

  // Small cones come first, so that the multiplier's signals can't use up the effort.
  const Graph& gates = problem.gates;
  std::vector<int> depths(gates.size());
  Bits rare;
  for (const std::uint32_t node : gates.cone(gates.outputs)) {
    if (gates.is_leaf(node)) continue;
    const auto [x, y] = gates.gate(node);
    depths[node] = 1 + std::max(depths[logic::node_of(x)], depths[logic::node_of(y)]);
    for (const Literal signal : {logic::literal_of(node), inverse(logic::literal_of(node))}) {
      if (!simulation.has_seen(signal)) rare.push_back(signal);
    }
  }
  std::ranges::stable_sort(rare, {},
                           [&](Literal signal) { return depths[logic::node_of(signal)]; });

  logic::Solver solver{gates};
  std::mt19937_64 generator;
  std::int64_t spent = 0;
  for (const Literal signal : rare) {
    if (simulation.has_seen(signal)) continue;
    if (spent + assignments_per_conflict * solver.conflicts() > effort_on_rare_signals) break;
    const logic::Satisfiability answer = solver.solve({signal}, conflicts_per_signal);
    spent += static_cast<std::int64_t>(solver.size());
    if (answer != logic::Satisfiability::satisfiable) continue;
    spent += static_cast<std::int64_t>(gates.size());
    if (auto found = simulation.first_mismatch(around_solution(problem, solver, signal, generator)))
      return found;
  }
  return std::nullopt;
}

}  // namespace axfp::proof
