// The first half of synthesis: from RTL to logic that belongs to no library yet.
#pragma once

#include <string>
#include <vector>

#include "analysis/cost/costed_module.hpp"

namespace axfp {

struct ModulePort {
  std::string name;
  int width = 1;
  bool is_input = false;
};

struct UnmappedLogic {
  /// The job that made it.
  YosysJob job;
  std::string top;
  /// In the order in which an AIGER file has their bits.
  std::vector<ModulePort> ports;
  /// The number of gates before optimisation.
  std::uint64_t gates = 0;
  /// The logic itself, as AIGER or as RTLIL.
  Sources files;
  /// Yosys's commands to read the files, and those that give the module its ports back once it has
  /// been mapped.
  std::string read_commands;
  std::string port_commands;
};

/// Unless `for_library` is set, every register becomes a plain flip-flop with gates for its enable
/// and reset, since Yosys knows the size of no other kind.
UnmappedLogic obtain_unmapped_logic(const CostedModule& hardware, bool for_library, bool retimes,
                                    const Context& context);

}  // namespace axfp
