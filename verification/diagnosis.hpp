// What to do after a mismatch: record it, find the stage, and make it repeatable.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "verification/verify_job.hpp"

namespace axfp {

struct FieldDifference {
  std::string signal;
  std::uint64_t model = 0;
  std::uint64_t rtl = 0;
};

struct StageDifference {
  std::string stage;
  std::size_t clock = 0;
  std::vector<FieldDifference> fields;
};

struct Recording {
  std::filesystem::path waveform;
  std::filesystem::path save_file;
  std::size_t first_clock = 0;
  std::size_t last_clock = 0;
  std::optional<StageDifference> first_difference;
  /// Probes that an edited copy of the RTL no longer has.
  std::size_t missing_probes = 0;
};

Block only_operation(const Failure& failure);

/// Finds a known mismatch again. A netlist is joined by the model and Verilator, if that can run.
Failure replay(const Block& block, const CheckOptions& options);

/// Runs the failure's block again in a tracing build, writes the clocks around the mismatch to
/// `waveform` (a VCD file), and compares the RTL's stages in it with the model's.
Recording record_failure(const Failure& failure, const CheckOptions& options,
                         const std::filesystem::path& waveform);

/// The words after "axfp" that repeat the failure. They name the one operation if that fails by
/// itself, else `vector_file`, which is then written.
std::vector<std::string> replay_words(const Failure& failure, const CheckOptions& options,
                                      const std::filesystem::path& vector_file);

}  // namespace axfp
