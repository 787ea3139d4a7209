#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/simulator.hpp"
#include "support/files.hpp"

namespace axfp {

/// In a waveform, clock n starts at n times this, with its inputs applied and the clock low.
inline constexpr std::uint64_t nanoseconds_per_clock = 10;

/// The full name of a signal in the unit's top module.
std::string signal_name(const Design& design, std::string_view signal);

/// Records the RTL into an FST or VCD file, by its ending, with a GTKWave save file beside it.
/// Neither appears before commit().
class Waveform {
 public:
  Waveform(const Design& design, const Workspace& workspace, const std::filesystem::path& path);

  /// Clocks that are not recorded still run, and count in the time.
  void run(std::span<const Inputs> inputs, bool record = true);

  /// Returns the save file's path.
  std::filesystem::path commit();

 private:
  Design design_;
  std::filesystem::path path_;
  Tracing tracing_;
  StagedFile staged_;
  Simulator simulator_;
  std::vector<Outputs> outputs_;
};

}  // namespace axfp
