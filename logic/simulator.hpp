// Bit-parallel simulation of a graph: each bit of a machine word is a run of its own.
//
// It needs no preparation, and gives the value of every node. To run the same gates on billions of
// inputs, map them to a netlist and compile that: see compile/plane_program.hpp.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "logic/graph.hpp"

namespace axfp::logic {

/// One signal in 64 runs.
using Lanes = std::uint64_t;
inline constexpr int lane_count = 64;
inline constexpr Lanes all_lanes = ~Lanes{0};

/// Bit `bit` of a counter that is `first` in lane 0, and one more in each next lane. `first` is a
/// multiple of 64.
constexpr Lanes counter_bit(std::uint64_t first, int bit) {
  if (bit >= 6) return Lanes{0} - (first >> bit & 1);
  const int run = 1 << bit;
  return all_lanes / ((Lanes{1} << run) + 1) << run;
}

class Simulator {
 public:
  /// The graph must outlive this, and must not grow meanwhile. Registers start with
  /// their initial values. Inputs, and registers without one, start low.
  explicit Simulator(const Graph& graph);

  /// Gives an input or a register a value. The gates follow at the next evaluate().
  void set(Literal leaf, Lanes lanes) { values_[node_of(leaf)] = lanes; }
  void evaluate();
  /// Evaluates only these gates, which must be in rising order. set() may override any other.
  void evaluate(std::span<const std::uint32_t> gates);
  /// A clock edge: every register loads what the last evaluate() gave it.
  void clock();

  Lanes operator[](Literal literal) const {
    return values_[node_of(literal)] ^ (Lanes{0} - (literal & 1));
  }

 private:
  const Graph& graph_;
  std::vector<Lanes> values_;
};

/// The value of every node in a single run.
using NodeValues = std::vector<bool>;

NodeValues evaluate(const Graph& graph, const std::function<bool(std::uint32_t leaf)>& leaf_value);

/// The outputs of a graph without registers, for a value of each input.
std::vector<bool> outputs_for(const Graph& graph, const std::vector<bool>& inputs);

inline bool value_in(const NodeValues& values, Literal literal) {
  return values[node_of(literal)] != is_inverted(literal);
}

}  // namespace axfp::logic
