// Timing and energy of a netlist of library cells, by OpenSTA. There are no wires, the clock is
// ideal, inputs arrive at its edge, and outputs have no load.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "analysis/cost/activity.hpp"
#include "analysis/cost/cell_library.hpp"
#include "analysis/cost/unmapped_logic.hpp"

namespace axfp {

inline constexpr std::string_view how_to_get_opensta =
    "install the package opensta, or put OpenSTA's sta in PATH";

struct OpenSta {
  std::filesystem::path program;
  /// "OpenSTA 2.0.17".
  std::string version;
};

std::optional<OpenSta> find_opensta(const Context& context);

struct Timing {
  /// In ps, with the registers' clock-to-output and setup times.
  double shortest_period = 0;
  /// "a_i[3] to g812/D".
  std::string critical_path;
  /// That path, cell by cell.
  std::string report;
  /// The OpenSta::version that measured it.
  std::string tool;
};

struct CycleEnergy {
  /// In fJ. `clock` is what the registers use even if no data moves.
  double switching = 0;
  double internal = 0;
  double clock = 0;
  /// In fJ for each ps of the cycle.
  double leakage = 0;
};

/// Analyses one netlist with OpenSTA. Every failure is a ToolError.
class NetlistAnalysis {
 public:
  /// The arguments must outlive it.
  NetlistAnalysis(const UnmappedLogic& unmapped, const Wrapper& ports, const std::string& netlist,
                  const CellLibrary& library, const Context& context)
      : unmapped_{unmapped},
        ports_{ports},
        netlist_{netlist},
        library_{library},
        context_{context} {}

  Timing timing() const;
  CycleEnergy energy(const Activity& activity) const;

  /// The files that timing() and energy() run, beside netlist.v and the library.
  SourceFile constraints(double period_ps) const;
  SourceFile timing_script() const;
  Sources energy_scripts(const Activity& activity) const;

 private:
  SourceFile script(std::string_view name) const;
  /// Runs the first of `files` as the script, and returns what OpenSTA printed.
  std::string run(Sources files) const;

  const UnmappedLogic& unmapped_;
  const Wrapper& ports_;
  const std::string& netlist_;
  const CellLibrary& library_;
  const Context& context_;
};

}  // namespace axfp
