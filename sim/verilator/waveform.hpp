// Writes a simulation's waveform, and a save file with which GTKWave shows the useful signals.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/systemc_worker.hpp"
#include "sim/verilator/simulator.hpp"
#include "support/files.hpp"

namespace axfp {

/// In a waveform, clock n starts at n times this, with its inputs applied and the clock low.
inline constexpr std::uint64_t nanoseconds_per_clock = 10;

/// What lies between "TOP." and the name of a signal of a scalar unit, or of one lane's.
std::string lane_scope(const Design& design, int lane);

/// Records the RTL into an FST or VCD file, by its ending, with a GTKWave save file beside it.
/// Neither appears before commit().
class Waveform {
 public:
  /// With `systemc`, the SystemC module runs on the same clock, and its outputs are recorded too.
  enum class Beside : bool { nothing, systemc };

  Waveform(const Design& design, const Context& context, const std::filesystem::path& path,
           Beside beside = Beside::nothing);

  void run(const PortInputs& inputs);
  /// The RTL alone, up to the end of `recorded`. The clocks before it still count in the time.
  void run(const PortInputs& inputs, Range recorded);

  /// The first clock in which the SystemC module's ports were not the RTL's.
  std::optional<std::uint64_t> first_difference() const { return first_difference_; }

  /// Returns the save file's path.
  std::filesystem::path commit();

 private:
  Design design_;
  std::filesystem::path path_;
  Tracing tracing_;
  StagedFile staged_;
  std::optional<Simulator> simulator_;
  std::optional<SystemcWorker> systemc_;
  std::uint64_t clocks_ = 0;
  std::optional<std::uint64_t> first_difference_;
  std::vector<Outputs> outputs_;
};

}  // namespace axfp
