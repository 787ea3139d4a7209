#pragma once

#include <functional>
#include <optional>
#include <string>

#include "import/rtl/logic/circuit.hpp"
#include "import/rtl/logic/unrolling.hpp"
#include "import/rtl/snapshot.hpp"
#include "import/rtl/tool_input.hpp"
#include "support/context.hpp"
#include "support/text.hpp"

namespace axfp {

inline constexpr int max_latency = 64;

/// The operations whose results matter. Each is given by the bits of a shell's inputs, end to end.
struct CareSet {
  /// Tells it from other sets, for the cache.
  std::string key;
  /// Gates that are high for every operation in the set, and perhaps for others.
  std::function<frontend::Literal(frontend::Aig&, const frontend::Bits&)> may_hold;
  /// The exact answer for one operation for which those gates are high. Empty if they are exact.
  std::function<bool(const std::vector<bool>&)> holds;
};

/// A generated top module around a design, and what its ports mean. An empty name is a port that
/// it lacks. The module has no parameters, and ties whatever the design needs tied.
struct Shell {
  std::string module = "axfp_shell";
  /// The operands and modes, and the results and flags.
  Words inputs;
  Words outputs;
  std::string clock;
  /// Active low. It is held for `reset_cycles`, with in_valid low, before the first operation.
  std::string reset_n;
  std::string in_valid;
  std::string in_ready;
  std::string out_valid;
  std::string out_ready;
  /// Clock cycles from operands to result. It is not needed with out_valid, and else defaults to 0.
  std::optional<int> latency;
  int reset_cycles = 1;
  /// With one, an output may be undefined for the operations outside it.
  std::optional<CareSet> care;
  /// With one, a netlist sets this bit of the outputs for each operation whose outputs are X.
  std::optional<std::size_t> undefined_mark;
};

namespace frontend {

struct LoadedCircuit {
  Circuit circuit;
  /// With the tools' names for files.
  Words warnings;
  std::string yosys_version;
};

/// Through the cache. Throws InputError, also where a generated file connects a port at the wrong
/// width: that would hide a part of the design's own ports.
LoadedCircuit load_circuit(const RtlSnapshot& rtl, const std::string& top, const Context& context);

/// The same design in another reading, and with its assertions and case statements' promises as
/// the circuit's checks.
Circuit load_circuit_with_checks(const RtlSnapshot& rtl, const std::string& top,
                                 const Reading& reading, const Context& context);

/// A hash of all that a proof about the shell rests on, but for Yosys's version.
std::string key_of(const RtlSnapshot& rtl, const Shell& shell, const Context& context);

/// Each register's value at power-up.
std::string initial_state(const Circuit& circuit);

/// The clock, and a reset in the first cycles. With `is_flowing`, the handshake then never stalls.
Unrolling::Stimulus stimulus_of(const Shell& shell, int reset_cycles, bool is_flowing);

/// The shell's outputs, end to end, and the name of one of those bits: "result[3]".
Bits output_bits(const Circuit& circuit, const Words& ports);
std::string output_name(const Circuit& circuit, const Words& ports, std::size_t bit);

/// What an unrolling's leaf is, other than an input: "an X in sum (rtl/add.v:7)".
std::string describe_source(const Unrolling& unrolling, std::uint32_t leaf);

/// One cycle's inputs in a witness: "a=0x3C b=0x01".
std::string describe_inputs(const Unrolling& unrolling, const std::vector<bool>& values,
                            const Words& ports, int cycle);

}  // namespace frontend
}  // namespace axfp
