// A core's gates while they are being changed, and what they cost.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "luts/gate_core.hpp"

namespace axfp::search {

using frontend::high;
using frontend::inverse;
using frontend::Literal;
using frontend::low;
using frontend::node_of;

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

/// Nodes keep their numbers, and those of dead gates are used again.
class Network {
 public:
  using Gate = GateCore::Gate;

  /// With room for `spare` more gates.
  Network(const GateCore& core, std::size_t spare);

  GateCore core() const;

  /// In transistors.
  int area() const { return area_; }
  std::size_t node_count() const { return gates_.size(); }
  std::uint32_t first_gate() const { return shape_.first_gate(); }
  bool is_full() const { return free_.size() < 2; }
  const Gate& gate(std::uint32_t node) const { return gates_[node]; }
  /// The live gates, each after those that it reads.
  const std::vector<std::uint32_t>& order() const { return order_; }
  const std::vector<Literal>& outputs() const { return shape_.outputs; }
  std::uint16_t weight_of(int output) const { return shape_.weight_of(output); }

  /// By how many gates the paths through each gate are longer than `depth`, summed.
  int excess_over(int depth) const;

  /// What it adds to the area to build a NAND as a NOR, or a NOR as a NAND. Doing it again undoes
  /// it.
  int swap_kind(std::uint32_t node);

  /// Takes out what only the site needs, and returns its area. Either put_back or replace follows.
  int take_out(const Site& site);
  /// What a replacement for the site that is out would add.
  int area_of(const Replacement& replacement);
  /// The longest path through it, in gates.
  int depth_with(const Replacement& replacement) const;
  void put_back();
  void replace(const Replacement& replacement);

  /// The gates that the last replacement made, in order. They may have died at once.
  const std::vector<std::uint32_t>& new_gates() const { return new_gates_; }

 private:
  bool is_gate(std::uint32_t node) const { return node >= first_gate(); }
  bool needs_inverter(Literal literal) const;
  /// One reader more, or fewer. They return the area that comes or goes with it.
  int use(Literal literal);
  int release(Literal literal);
  Literal build(const Replacement& replacement);
  /// After gates changed: folds constants, drops dead gates, and counts everything anew.
  void settle();
  Literal visit(Literal literal);

  /// M and the outputs.
  GateCore shape_;
  std::vector<Gate> gates_;
  std::vector<std::uint32_t> order_;
  std::vector<std::uint32_t> free_;
  std::vector<std::uint32_t> new_gates_;
  /// By literal: how many gates and outputs read that polarity.
  std::vector<int> readers_;
  /// By node: the most gates from an input to it, and from it to an output.
  std::vector<int> depths_;
  std::vector<int> heights_;
  /// By node, while settling: what it has become.
  std::vector<Literal> images_;
  int area_ = 0;

  Site site_;
  /// The readers of the site, and of its complement.
  std::array<int, 2> site_readers_{};
};

}  // namespace axfp::search
