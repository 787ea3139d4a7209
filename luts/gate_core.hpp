// A core made of two-input gates: what a search finds, and what the shipped cores are.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include "import/rtl/logic/aig.hpp"

namespace axfp {

// Its header has text formatting, which nvcc can't compile.
class IntegerMultiplier;

/// An and-inverter graph over the fractions i and j of two significands. Node 0 is the constant 0,
/// i's bits and j's follow, lowest first, and then a node for each gate.
struct GateCore {
  using Literal = frontend::Literal;

  static constexpr int min_mant = 2;
  static constexpr int max_mant = 10;
  /// Of one that is read from a file.
  static constexpr std::size_t max_gates = 8192;
  /// Products are Q2.14: any bits below those are 0.
  static constexpr int value_bits = 16;
  static constexpr std::uint32_t one = 1U << (value_bits - 2);

  static constexpr int gate_transistors = 4;
  static constexpr int inverter_transistors = 2;

  /// Its node is a & b, however it is built.
  struct Gate {
    Literal a = frontend::low;
    Literal b = frontend::low;
    /// A NOR takes the complements of a and b and gives the node. A NAND takes them as they are
    /// and gives its complement. The other polarity costs an inverter.
    bool is_nor = false;

    friend bool operator==(const Gate&, const Gate&) = default;
  };

  int mant = 0;
  /// Each reads only nodes below its own.
  std::vector<Gate> gates;
  /// The top output_count() bits of the product, lowest first.
  std::vector<Literal> outputs;

  std::uint32_t first_gate() const { return 1 + 2 * mant; }
  int output_count() const { return std::min(2 * mant + 2, value_bits); }
  /// Of an output, in Q2.14.
  std::uint16_t weight_of(int output) const { return 1 << (value_bits - output_count() + output); }

  friend bool operator==(const GateCore&, const GateCore&) = default;
};

/// The gates on its longest path, without inverters.
int depth_of(const GateCore& core);

/// As an (M + 1) x (M + 1) multiplier, which takes the top bit of each operand for 1.
std::shared_ptr<const IntegerMultiplier> multiplier_of(const GateCore& core);

}  // namespace axfp
