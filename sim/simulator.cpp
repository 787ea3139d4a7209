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

Simulator::Simulator(const Design& design, const Context& context, Tracing tracing,
                     const std::filesystem::path& output)
    : Simulator{obtain_plugin(design, context, tracing),
                reads_rom(design) ? rom_image(*design.core.table()) : "", output} {}

Simulator::Simulator(const std::filesystem::path& plugin, const std::string& rom,
                     const std::filesystem::path& output)
    : plugin_{static_cast<const AxfpPlugin*>(load_symbol(plugin, "axfp_plugin"))} {
  const std::lock_guard lock{lifetime_guard};
  check(plugin_->open(rom.data(), rom.size(), output.c_str(), &instance_));
}

Simulator::~Simulator() {
  const std::lock_guard lock{lifetime_guard};
  plugin_->close(instance_);
}

std::optional<RtlStop> Simulator::run(const PortInputs& inputs, Range clocks, Outputs* outputs,
                                      bool record) {
  check(plugin_->run(instance_, &inputs.controls(clocks.first), inputs.operands(clocks.first),
                     outputs, clocks.count, record));
  std::size_t clock = 0;
  const char* place = plugin_->first_stop(instance_, &clock);
  if (place == nullptr) return std::nullopt;
  return RtlStop{clocks.first + clock, std::filesystem::path{place}.filename().string()};
}

void Simulator::finish() { check(plugin_->finish(instance_)); }

}  // namespace axfp
