#pragma once

#include <filesystem>
#include <optional>

#include "verification/coverage/coverage_files.hpp"
#include "verification/diagnosis.hpp"
#include "verification/dut_hint.hpp"
#include "verification/space_share.hpp"
#include "verification/unchecked.hpp"
#include "verification/workload.hpp"

namespace axfp {

struct VerifySettings {
  Workload workload;
  /// By default the model, the RTL and the golden reference. A netlist engine or systemc by itself
  /// gets the golden reference beside it. A DUT in a large space runs on a netlist engine if it
  /// can.
  std::vector<EngineKind> engines;
  /// Any NaN matches a vector file's NaN.
  bool any_nan = false;
  /// The RTL's results are compared in order, not clock by clock.
  bool any_latency = false;
  /// With one, coverage is collected and written there.
  std::optional<std::filesystem::path> coverage_folder;
  /// For a mismatch's waveform and replay.
  std::filesystem::path mismatch_folder = "axfp-mismatch";
};

struct VerifyResult {
  VerifyOutcome outcome;
  /// As the run had them.
  CheckOptions options;
  /// In words.
  std::string stimulus;
  std::optional<std::string> vector_file;
  std::shared_ptr<const UserCore> user_core;
  std::shared_ptr<const Dut> dut;
  std::optional<CoverageResult> coverage;
  /// Of the outcome's failure.
  std::optional<Diagnosis> diagnosis;

  std::optional<DutHint> hint;
  /// Of the operations that a DUT ran on a netlist by default, how many it also ran in Verilator.
  std::uint64_t also_simulated = 0;
  /// For each design, if the run passed.
  std::vector<SpaceShare> shares;
  int stimulus_version = 1;
  std::vector<Unchecked> unchecked;

  /// For the report of a run that an RtlError ended: its message. All else is then empty.
  std::string fault;

  bool passed() const { return !outcome.failure && fault.empty(); }
};

/// Runs the same operations through several engines, and compares every bit and flag.
VerifyResult verify(const VerifySettings& settings, const Context& context);

}  // namespace axfp
