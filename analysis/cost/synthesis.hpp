// What hardware costs: area, delay and energy. docs/cost.md has the methods.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "analysis/cost/cell_library.hpp"
#include "analysis/cost/fpga.hpp"
#include "analysis/cost/hardware.hpp"
#include "analysis/cost/kept_files.hpp"
#include "analysis/cost/opensta.hpp"
#include "analysis/cost/transfers.hpp"

namespace axfp {

struct CostSettings {
  static constexpr int max_mappings = 32;

  /// Null for generic gates.
  std::shared_ptr<const CellLibrary> library;
  /// In ps. The smallest mapping that meets it is taken, or else the fastest. It needs a library.
  std::optional<double> period;
  bool retimes = false;
  /// It needs a library.
  bool finds_clock_rate = true;
  /// How often the logic is mapped. The first mapping gives the figures, and the others their
  /// spread. The default depends on the design's size.
  std::optional<int> mappings;
  /// If it is not 0, energy is measured, on at most so many operations.
  std::uint64_t power_samples = 0;
  std::optional<FpgaFamily> fpga;
  /// If it is not empty, netlists and their scripts are kept in folders in here.
  std::filesystem::path kept_folder;
};

/// The energy of one operation.
struct Energy {
  struct Parts {
    double switching = 0;
    double internal = 0;
    double clock = 0;
    double leakage = 0;
    /// The supply that they were found at, and whether the library has internal_power at all.
    double volts = 0;
    bool has_energy_tables = false;
  };

  double total = 0;
  /// Only with a library.
  std::optional<Parts> parts;
  /// Transfers::description.
  std::string operands;

  std::string_view unit() const { return parts ? "fJ" : "toggles"; }
};

/// The share by which two mappings of the same logic differ at most, 19 times in 20.
struct Spread {
  double area = 0;
  double delay = 0;
  double energy = 0;
  int mappings = 0;
};

struct Cost {
  double area = 0;
  double delay = 0;
  /// "transistors" and "gates", or the library's own unit of area and "ps".
  std::string area_unit;
  std::string delay_unit;
  /// Figures compare only within one version.
  std::string yosys_version;
  /// Only with more than one mapping.
  std::optional<Spread> spread;
  /// Only with a library. If OpenSTA is missing or fails, `why_no_timing` says so instead.
  std::optional<Timing> timing;
  std::string why_no_timing;
  /// The clock period that it was mapped for, in ps.
  std::optional<double> period;
  std::optional<Energy> energy;
  std::optional<FpgaCounts> fpga;
  /// What was written to the settings' `kept_folder`.
  KeptFiles kept;
};

/// Throws if the settings contradict each other, or a tool that they need is missing.
void require_possible(const CostSettings& settings, const Context& context);

struct CostRequest {
  Hardware hardware;
  /// Needed if energy is measured.
  std::optional<Transfers> transfers;
  /// The name of its folder, if files are kept.
  std::string name;
};

/// Returns nothing if the cache lacks the answer and there is no Yosys.
std::optional<Cost> obtain_cost(const CostRequest& request, const CostSettings& settings,
                                const Context& context);

}  // namespace axfp
