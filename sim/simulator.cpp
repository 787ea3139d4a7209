#include "sim/simulator.hpp"

#include <mutex>

#include "luts/rom_image.hpp"
#include "sim/plugin/interface.hpp"
#include "sim/verilator_build.hpp"
#include "support/error.hpp"

namespace axfp {
namespace {

void check(const char* error) {
  if (error != nullptr) throw ToolError{"the RTL simulation stopped: {}", error};
}

/// Verilator's contexts share some global state while they are made and destroyed.
std::mutex lifetime_guard;

}  // namespace

Simulator::Simulator(const Design& design, const Workspace& workspace, Tracing tracing,
                     const std::filesystem::path& waveform)
    : plugin_{static_cast<const AxfpPlugin*>(
          load_symbol(obtain_plugin(design, workspace, tracing), "axfp_plugin"))} {
  const std::lock_guard lock{lifetime_guard};
  const Table* table = design.core.table();
  const std::string rom = table != nullptr ? rom_image(*table) : "";
  check(plugin_->open(rom.data(), rom.size(), waveform.c_str(), &instance_));
}

Simulator::~Simulator() {
  const std::lock_guard lock{lifetime_guard};
  plugin_->close(instance_);
}

std::optional<RtlStop> Simulator::run(std::span<const Inputs> inputs, std::span<Outputs> outputs,
                                      bool record) {
  check(plugin_->run(instance_, inputs.data(), outputs.data(), inputs.size(), record));
  std::size_t clock = 0;
  const char* place = plugin_->first_stop(instance_, &clock);
  if (place == nullptr) return std::nullopt;
  return RtlStop{clock, std::filesystem::path{place}.filename().string()};
}

void Simulator::finish_waveform() { check(plugin_->finish(instance_)); }

}  // namespace axfp
