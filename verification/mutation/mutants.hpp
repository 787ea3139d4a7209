#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sim/netlist/netlist.hpp"
#include "sim/verilator/simulator.hpp"

namespace axfp {

struct Mutant {
  /// From 1; 0 is the design as it is.
  int number = 0;
  /// "const1 at B[3] of a $sub in axfp_round.sv:55".
  std::string fault;
  /// The proofs see a register only by its data, so they can't settle such a one.
  bool is_on_register_control = false;
};

/// A design with faults that Yosys's `mutate` planted, all in one circuit with a selector.
class Mutants {
 public:
  static constexpr int selector_bits = 12;
  static constexpr int max_count = (1 << selector_bits) - 1;

  Mutants(const Design& design, const Context& context, int count, std::uint32_t seed);

  const std::vector<Mutant>& list() const { return list_; }
  /// Names the circuit's content.
  const std::string& key() const { return key_; }

  /// Verilated, with one mutant selected.
  std::unique_ptr<Simulator> simulate(int number) const;

  /// As obtain_datapath, with more inputs: the top bit of rm_i if rm lacks it, the tag and the
  /// selector. A tag that comes out changed raises flag 08.
  Netlist datapath() const;

  /// BLIF with latches. Its one output is set when the handshake or the tag differs from mutant
  /// 0's.
  std::string handshake_miter(int number) const;

 private:
  Design design_;
  Context context_;
  std::string clocked_;
  std::string unrolled_;
  std::string key_;
  std::vector<Mutant> list_;
  std::filesystem::path plugin_;
};

}  // namespace axfp
