// `axfp waves`: runs a workload on the RTL, and records its signals.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "verification/workload.hpp"

namespace axfp {

struct WaveSettings {
  Workload workload;
  /// Its name ends in .fst or .vcd.
  std::filesystem::path file;
  /// rtl, or systemc for the SystemC module beside it.
  EngineKind engine = EngineKind::rtl;
  /// With the stalls, bubbles and resets of verify.
  bool has_stalls = false;
};

struct WaveFile {
  Design design;
  std::filesystem::path path;
  std::filesystem::path save_file;
  std::uint64_t operations = 0;
  /// The first clock in which the SystemC module's ports were not the RTL's.
  std::optional<std::uint64_t> first_difference;
  /// Where a DUT broke its handshake, hung or failed an assertion.
  std::optional<PortMismatch> dut_fault;
};

/// A waveform holds one design, so later ones go to NAME.2.fst, NAME.3.fst and so on.
std::vector<WaveFile> record_waves(const WaveSettings& settings, const Context& context);

}  // namespace axfp
