// Loads a design's plug-in, and runs clocks on it.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "axfp/ports.hpp"
#include "design/design.hpp"
#include "import/rtl/snapshot.hpp"
#include "sim/verilator/plugin_builder.hpp"
#include "sim/verilator/port_inputs.hpp"

struct AxfpPlugin;

namespace axfp {

/// A failed assertion, $stop or $finish.
struct RtlStop {
  std::size_t clock = 0;
  /// "FILE:LINE".
  std::string place;
};

/// Stops that don't count, because only the random values that registers start with can cause them.
struct ExcusedStops {
  /// Counted from power-up.
  std::size_t clocks = 0;
  /// Lines of "rtl/FILE:LINE". Nothing for every place.
  std::optional<std::string> places;
};

/// One instance of the Verilated RTL, clocked through its ports. Its state before the first reset
/// is arbitrary. Faults in the simulation are ToolErrors.
class Simulator {
 public:
  Simulator(const Design& design, const Context& context, Tracing tracing = Tracing::none,
            const std::filesystem::path& output = {});
  /// Any plug-in, and the files that it may read.
  Simulator(const std::filesystem::path& plugin, const Sources& data,
            const std::filesystem::path& output = {}, const ExcusedStops& excused = {});
  Simulator(const Simulator&) = delete;
  Simulator& operator=(const Simulator&) = delete;
  ~Simulator();

  /// Runs these clocks, whose values must fit their ports, and gives an Outputs for each of them in
  /// each lane. Outputs after a stop mean nothing.
  std::optional<RtlStop> run(const PortInputs& inputs, Range clocks, Outputs* outputs,
                             bool record = true);
  std::optional<RtlStop> run(const PortInputs& inputs, std::vector<Outputs>& outputs) {
    outputs.resize(inputs.clocks() * inputs.lanes());
    return run(inputs, inputs.all(), outputs.data());
  }

  /// Completes the waveform, or writes the coverage counts.
  void finish();

 private:
  const AxfpPlugin* plugin_;
  /// The instance may read these at any time.
  std::string data_;
  RtlSnapshot rtl_;
  std::filesystem::path fst_file_;
  void* instance_ = nullptr;
};

}  // namespace axfp
