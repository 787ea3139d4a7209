#include "sim/verilator/simulator.hpp"

#include <fmt/format.h>

#include <mutex>

#include "design/hardware.hpp"
#include "import/rtl/served_files.hpp"
#include "import/rtl/tool_log.hpp"
#include "sim/rtl_audit.hpp"
#include "sim/verilator/fst_file.hpp"
#include "sim/verilator/plugin/interface.hpp"
#include "sim/verilator/verilator_build.hpp"
#include "support/error.hpp"

namespace axfp {
namespace {

void check(const char* error) {
  if (error != nullptr) throw ToolError{"the RTL simulation stopped: {}", error};
}

/// Verilator's contexts share some global state while they are made and destroyed.
std::mutex lifetime_guard;

/// Registers start at random values, which can break an assertion or match no item of a unique
/// case. That is no fault in the clocks for which a proof has shown that nothing else can.
ExcusedStops excused_stops_of(const Design& design, const Context& context) {
  const Hardware& hardware = *design.hardware;
  if (!hardware.is_edited) return {};
  const OtherReadings& proof = audit_rtl(design, context).readings;
  if (proof.proved_cycles == 0) return {};
  ExcusedStops excused{static_cast<std::size_t>(proof.proved_cycles)};
  const Wrapper ports = hardware.ports(design);
  if (!hardware.follows_model && !ports.reset_n.empty()) excused.clocks += power_up_clocks(ports);
  // The proof leaves out the assertions that come with our own pipelines.
  if (hardware.follows_model || !proof.gap.empty())
    excused.places = fmt::format("{}", fmt::join(proof.proved_places, "\n"));
  return excused;
}

}  // namespace

Simulator::Simulator(const Design& design, const Context& context, Tracing tracing,
                     const std::filesystem::path& output)
    : Simulator{obtain_plugin(design, context, tracing), snapshot_with_table(design).data_files(),
                output, excused_stops_of(design, context)} {
  rtl_ = snapshot_of(design);
  if (tracing == Tracing::fst) fst_file_ = output;
}

Simulator::Simulator(const std::filesystem::path& plugin, const Sources& data,
                     const std::filesystem::path& output, const ExcusedStops& excused)
    : plugin_{static_cast<const AxfpPlugin*>(load_symbol(plugin, "axfp_plugin"))} {
  for (const auto& [name, text] : data) append_served_file(data_, name, text);
  const std::lock_guard lock{lifetime_guard};
  check(plugin_->open(data_.data(), data_.size(), output.c_str(), excused.clocks,
                      excused.places ? excused.places->c_str() : nullptr, &instance_));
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
  return RtlStop{clocks.first + clock,
                 std::filesystem::path{with_user_paths(place, rtl_)}.filename().string()};
}

void Simulator::finish() {
  check(plugin_->finish(instance_));
  if (!fst_file_.empty()) require_whole_fst(fst_file_);
}

}  // namespace axfp
