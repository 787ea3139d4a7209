#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "import/rtl/logic/circuit.hpp"

namespace axfp::frontend {

/// A circuit's signals over time, as one graph without registers. Only what is asked for is built.
class Unrolling {
 public:
  /// What a leaf of that graph stands for.
  struct Variable {
    enum Kind : std::uint8_t { input, start, undefined, loop };
    Kind kind = input;
    /// The port, the register, or the description.
    std::uint32_t index = 0;
    std::uint32_t bit = 0;
    int cycle = 0;
  };

  /// The value of a one-bit input at a step, or nothing for any value, anew in each cycle.
  using Stimulus = std::function<std::optional<bool>(const std::string& port, int step)>;

  /// `start` has '0', '1' or 'x' for each register. With `holds_inputs`, an input that the stimulus
  /// leaves free keeps its value of cycle 0.
  Unrolling(const Circuit& circuit, std::string start, Stimulus stimulus,
            bool holds_inputs = false);

  /// Cycle n has step 2n, in which its inputs come and its outputs count, and step 2n + 1.
  Literal value(Literal signal, int step);
  Bits values(const Bits& signals, int step);

  const Circuit& circuit() const { return circuit_; }
  const Aig& gates() const { return gates_; }
  /// For the gates of a question about these signals. It must add no leaves.
  Aig& gates() { return gates_; }
  const Variable& variable(std::uint32_t leaf) const { return variables_.at(leaf); }
  const std::map<std::uint32_t, Variable>& variables() const { return variables_; }

 private:
  struct Task {
    std::uint32_t node;
    int step;
  };

  Literal& image(Task task);
  /// Nothing if the signal is not known yet, and has been put on the stack.
  std::optional<Literal> demand(Literal signal, int step);
  std::optional<Literal> evaluate(Task task);
  Literal evaluate_input(const Circuit::Leaf& leaf, Task task);
  Literal add(const Variable& variable);

  const Circuit& circuit_;
  std::string start_;
  Stimulus stimulus_;
  bool holds_inputs_;
  Aig gates_;
  std::map<std::uint32_t, Variable> variables_;
  std::map<std::pair<std::uint32_t, int>, Literal> inputs_;
  /// By step and node.
  std::vector<Bits> images_;
  std::vector<Task> stack_;
};

}  // namespace axfp::frontend
