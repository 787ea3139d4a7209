// A design with planted faults. Yosys's `mutate` puts them all in one circuit, with an input that
// selects which of them is active, so that one build in Verilator serves every mutant.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "import/rtl/circuit/circuit.hpp"
#include "sim/verilator/simulator.hpp"

namespace axfp {

struct Mutant {
  /// From 1; 0 is the design as it is.
  int number = 0;
  /// "const1 at B[3] of a $sub in axfp_round.sv:55".
  std::string fault;
  /// Whether it is on a register's clock, enable or reset. The datapath's proof takes a register
  /// for a wire, and so can't settle such a fault.
  bool is_on_register_control = false;
};

class Mutants {
 public:
  static constexpr const char* selector_port = "mutant";
  static constexpr int selector_bits = 12;
  static constexpr int max_count = (1 << selector_bits) - 1;

  Mutants(const Design& design, const Context& context, int count, std::uint32_t seed);

  const std::vector<Mutant>& list() const { return list_; }
  /// A hash of the circuit, for the cache.
  const std::string& key() const { return key_; }

  /// Verilated, with one mutant selected.
  std::unique_ptr<Simulator> simulate(int number) const;

  /// The unit as gates, with one more input, `selector_port`.
  frontend::Circuit circuit() const;

 private:
  std::string json_;
  std::string key_;
  std::vector<Mutant> list_;
  std::filesystem::path plugin_;
};

}  // namespace axfp
