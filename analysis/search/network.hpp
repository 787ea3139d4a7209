// The annealer's working form of a core: gates that can be replaced in place, with their area.
//
// It counts the readers of each polarity of each node. A gate lives while either has one, and has
// an inverter while the polarity that it does not give has one. So the area that a change frees or
// adds is found by following only the counts that fall to 0 or rise from it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "luts/gate_core.hpp"

namespace axfp::search {

using logic::high;
using logic::inverse;
using logic::Literal;
using logic::low;
using logic::node_of;

/// What a move replaces: a gate for all its readers, or the driver of one output.
struct Site {
  Literal literal = low;
  std::optional<int> output;
};

/// outer & (a & b), with either AND inverted. An operand that is `high` needs no gate.
struct Replacement {
  Literal a = high;
  Literal b = high;
  bool inverts_inner = false;
  Literal outer = high;
  bool inverts_outer = false;
  /// Bit 0 makes the inner gate a NOR, and bit 1 the outer one.
  unsigned nors = 0;

  int gate_count() const { return (b != high ? 1 : 0) + (outer != high ? 1 : 0); }
};

/// Nodes keep their numbers across replacements, and the numbers of dead gates are reused.
class Network {
 public:
  using Gate = GateCore::Gate;

  /// The network can hold `spare` more gates than the core has. Each output that is not constant
  /// adds `output_price` to its area.
  Network(const GateCore& core, std::size_t spare, int output_price = 0);

  GateCore core() const;

  /// In transistors.
  int area() const { return area_; }
  std::size_t node_count() const { return gates_.size(); }
  std::uint32_t first_gate() const { return ports_.first_gate(); }
  bool is_full() const { return free_.size() < 2; }
  const Gate& gate(std::uint32_t node) const { return gates_[node]; }
  /// The live gates, each after those that it reads.
  const std::vector<std::uint32_t>& order() const { return order_; }
  const std::vector<Literal>& outputs() const { return outputs_; }
  std::uint16_t weight_of(int output) const { return ports_.weight_of(output); }
  int price_of_output(Literal driver) const {
    return logic::is_constant(driver) ? 0 : output_price_;
  }

  /// For each gate, the excess of the longest path through it over `depth`, summed over all gates.
  int excess_over(int depth) const;

  /// Builds a NAND as a NOR, or a NOR as a NAND, and returns the area that this adds. A second call
  /// undoes it.
  int swap_kind(std::uint32_t node);

  /// Removes the gates and inverters that only the site needs, and returns their area. Call
  /// put_back() or replace() next.
  int take_out(const Site& site);
  /// The area that a replacement would add, in place of the site that was taken out.
  int area_of(const Replacement& replacement);
  /// The longest path through such a replacement, in gates.
  int depth_with(const Replacement& replacement) const;
  void put_back();
  void replace(const Replacement& replacement);

  /// The gates that the last replacement made, in order. Constant folding may already have removed
  /// them.
  const std::vector<std::uint32_t>& new_gates() const { return new_gates_; }

 private:
  bool is_gate(std::uint32_t node) const { return node >= first_gate(); }
  bool needs_inverter(Literal literal) const;
  /// These add or remove one reader, and return the area that comes or goes with it.
  int use(Literal literal);
  int release(Literal literal);
  Literal build(const Replacement& replacement);
  /// After gates changed: folds constants, drops dead gates, and counts everything anew.
  void settle();
  Literal visit(Literal literal);

  GateCorePorts ports_;
  int output_price_;
  std::vector<Literal> outputs_;
  /// By node. The entries of the constant and the inputs are not used.
  std::vector<Gate> gates_;
  std::vector<std::uint32_t> order_;
  std::vector<std::uint32_t> free_;
  std::vector<std::uint32_t> new_gates_;
  /// By literal: how many gates and outputs read that polarity.
  std::vector<int> readers_;
  /// By node: the most gates from an input to it, and from it to an output.
  std::vector<int> depths_;
  std::vector<int> heights_;
  /// For each node, during settle(): the literal that it has been folded to.
  std::vector<Literal> images_;
  int area_ = 0;

  Site site_;
  /// The readers of the site, and of its complement.
  std::array<int, 2> site_readers_{};
};

}  // namespace axfp::search
