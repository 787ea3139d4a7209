// The way from RTL to a netlist. A design's datapath is its logic with wires for its registers.
//
// 1. Yosys reads the RTL into word-level cells, which circuit/ turns into gates.
// 2. purity.hpp proves that the outputs are a function of one cycle's inputs, and gives that
//    function as a graph. Either the graph or the cause of a failure is cached.
// 3. ABC maps the graph to three-input gates. Only a caller that wants the netlist gets this far.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/rtl/purity.hpp"
#include "logic/netlist.hpp"

namespace axfp {

struct CombinationalDatapath {
  /// Its inputs and outputs are the bits of the wrapper's, from the first port's lowest bit on.
  logic::Netlist netlist;
  int latency = 0;
  std::string yosys_version;
};

/// `rtl` includes the wrapper. If why_no_datapath() names a cause, this throws that Impurity.
CombinationalDatapath obtain_combinational_datapath(const RtlSnapshot& rtl, const Wrapper& wrapper,
                                                    const Context& context);

/// The same function as the graph that step 2 gives, in which adders and multipliers are still
/// drawn as the RTL has them.
logic::Graph obtain_combinational_gates(const RtlSnapshot& rtl, const Wrapper& wrapper,
                                        const Context& context);

/// Nothing if the design has no race, and is proved to be a pure function at its latency, with no
/// undefined bit at an output. Otherwise the cause, in a sentence that names the design.
std::optional<frontend::Impurity> why_no_datapath(const RtlSnapshot& rtl, const Wrapper& wrapper,
                                                  const Context& context);

/// Like why_no_datapath(), but it ignores races, and its text does not name the design. If
/// `only_for` lists operations, each as the bits of the wrapper's inputs, only their results count.
std::optional<frontend::Impurity> find_impurity(
    const RtlSnapshot& rtl, const Wrapper& wrapper, const Context& context,
    const std::vector<std::vector<bool>>& only_for = {});

/// The datapath's function as one flat Verilog module `name`, with the wrapper's inputs and
/// outputs, for use inside another design. Sums and products stay whole, so that it synthesises as
/// its source.
std::string combinational_verilog(const RtlSnapshot& rtl, const Wrapper& wrapper,
                                  const std::string& name, const Context& context);

}  // namespace axfp
