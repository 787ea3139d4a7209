#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "axfp/ports.hpp"
#include "engine/design.hpp"
#include "sim/plugin_builder.hpp"

struct AxfpPlugin;

namespace axfp {

/// A failed assertion, $stop or $finish.
struct RtlStop {
  std::size_t clock = 0;
  /// "FILE:LINE".
  std::string place;
};

/// One instance of the Verilated RTL, clocked through its ports. Its state before the first reset
/// is arbitrary. Faults in the simulation are ToolErrors.
class Simulator {
 public:
  Simulator(const Design& design, const Workspace& workspace, Tracing tracing = Tracing::none,
            const std::filesystem::path& output = {});
  /// Any plug-in, and what it reads as its table.
  Simulator(const std::filesystem::path& plugin, const std::string& rom, int lanes,
            const std::filesystem::path& output = {});
  Simulator(const Simulator&) = delete;
  Simulator& operator=(const Simulator&) = delete;
  ~Simulator();

  /// One clock for each input in each lane, whose values must fit their ports. Outputs after a stop
  /// mean nothing.
  std::optional<RtlStop> run(std::span<const Inputs> inputs, std::span<Outputs> outputs,
                             bool record = true);

  /// Completes the waveform, or writes the coverage counts.
  void finish();

 private:
  const AxfpPlugin* plugin_;
  std::size_t lanes_;
  void* instance_ = nullptr;
};

}  // namespace axfp
