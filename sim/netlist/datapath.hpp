#pragma once

#include "design/bit_slices.hpp"
#include "design/design.hpp"
#include "sim/netlist/netlist.hpp"
#include "sim/rtl_files.hpp"
#include "sim/verilator/plugin_builder.hpp"
#include "support/error.hpp"

namespace axfp {

/// A ROM's gates grow fourfold with each further bit.
inline constexpr int max_netlist_table_mant = 8;

/// What a packed unit's datapath raises where its lanes, which all get each operation, disagree.
inline constexpr std::uint8_t lanes_differ_flag = 0x08;

/// A design is one that the netlist engines can't take. Verilator still can.
struct NoNetlist : InputError {
  using InputError::InputError;
};

bool has_netlist(const Design& design);
/// Throws NoNetlist, with the limit, unless it has.
void require_netlist(const Design& design);

SliceLayout slice_layout(const Design& design);

/// The design's RTL as gates, with the handshake held open and every register replaced by a wire.
/// Throws NoNetlist unless that is proved to change nothing. Its outputs are the rows to
/// transpose: 32 for each of the layout's words. Only a first use needs Yosys.
Netlist obtain_datapath(const Design& design, const Context& context);

/// The version of the Yosys whose netlist that is. Empty if there is no Yosys and no netlist.
std::string netlist_tools(const Design& design, const Context& context);

/// Files with a module `datapath`, whose ports are `inputs`, result and flags.
struct DatapathSource {
  Sources files;
  std::vector<std::string> inputs;
  int result_bits = 0;
  /// For messages.
  std::string what;
  std::filesystem::path origin;
};

/// The operands' roles, rm and ftz.
std::vector<std::string> datapath_inputs(const Design& design);

Netlist obtain_netlist(DatapathSource source, const Context& context);

}  // namespace axfp
