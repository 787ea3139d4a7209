// Combinational logic as gates of three inputs, each with any function: the form in which gates
// run fast. A GPU's lop3 and AVX-512's vpternlog evaluate one such gate in one instruction.
//
// ABC maps a graph to a netlist, blif.hpp reads the result, and compile/ turns it into code.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace axfp::logic {

/// Signal 0 is the constant 0, the inputs follow, and then one signal for each gate. A gate reads
/// only signals below its own.
struct Netlist {
  using Signal = std::uint32_t;

  struct Gate {
    /// Bit x + 2 y + 4 z, called a row, is the output for the inputs (x, y, z).
    std::uint8_t table = 0;
    /// An input that the gate does not use is signal 0.
    std::array<Signal, 3> inputs{};

    friend auto operator<=>(const Gate&, const Gate&) = default;
  };

  /// The rows of a table in which each of the three inputs is 1.
  static constexpr std::array<unsigned, 3> rows_with_input{0xAA, 0xCC, 0xF0};

  int inputs = 0;
  std::vector<Gate> gates;
  std::vector<Signal> outputs;

  Signal first_gate() const { return 1 + inputs; }
  /// How many there are, and so the signal of the next gate to be added.
  Signal signals() const { return first_gate() + gates.size(); }
  const Gate& gate(Signal signal) const { return gates[signal - first_gate()]; }

  friend auto operator<=>(const Netlist&, const Netlist&) = default;
};

/// Only the gates that the outputs need, in an order that keeps few signals alive at a time.
Netlist scheduled(const Netlist& netlist);

}  // namespace axfp::logic
