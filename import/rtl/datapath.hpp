#pragma once

#include <string>
#include <vector>

#include "import/rtl/purity.hpp"

namespace axfp {

/// A design with wires for its registers, as Yosys's write_json of $lut cells with three inputs.
struct CombinationalDatapath {
  static constexpr const char* module = "datapath";

  std::string json;
  /// It has a port for each bit of the shell's inputs and outputs, and these are their names, from
  /// the first port's lowest bit on.
  Words input_ports;
  Words output_ports;
  int latency = 0;
  std::string yosys_version;
};

/// `rtl` includes the shell. Throws Impurity, with the cause, unless the design is proved to be a
/// pure function at its latency, with no undefined bit at an output. Yosys's part is cached.
CombinationalDatapath obtain_combinational_datapath(const RtlSnapshot& rtl, const Shell& shell,
                                                    const Context& context);

/// Why a design has no such datapath, if it has none. The answer is cached. If there are any
/// `only_for`, just these operations' results count. Each has the bits of the shell's inputs.
std::optional<frontend::Impurity> find_impurity(
    const RtlSnapshot& rtl, const Shell& shell, const Context& context,
    const std::vector<std::vector<bool>>& only_for = {});

/// The datapath's function as one flat Verilog module `name`, with the shell's inputs and outputs,
/// for use inside another design. Sums and products stay whole, so that it synthesises as its
/// source.
std::string combinational_verilog(const RtlSnapshot& rtl, const Shell& shell,
                                  const std::string& name, const Context& context);

}  // namespace axfp
