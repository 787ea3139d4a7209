#include "sim/simulator.hpp"

#include <mutex>

#include "frontend/served_files.hpp"
#include "frontend/tool_log.hpp"
#include "sim/defined_outputs.hpp"
#include "sim/fst_file.hpp"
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
    : Simulator{obtain_plugin(design, context, tracing), snapshot_with_table(design).data_files(),
                output} {
  rtl_ = snapshot_of(design);
  if (tracing == Tracing::fst) fst_file_ = output;
  if (tracing == Tracing::none || tracing == Tracing::coverage) {
    undefined_output_ = undefined_output(design, context);
  }
}

Simulator::Simulator(const std::filesystem::path& plugin, const Sources& data,
                     const std::filesystem::path& output)
    : plugin_{static_cast<const AxfpPlugin*>(load_symbol(plugin, "axfp_plugin"))} {
  for (const auto& [name, text] : data) append_served_file(data_, name, text);
  const std::lock_guard lock{lifetime_guard};
  check(plugin_->open(data_.data(), data_.size(), output.c_str(), &instance_));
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

void Simulator::require_defined_outputs() const {
  if (!undefined_output_.empty()) throw RtlError{undefined_output_};
}

void Simulator::finish() {
  check(plugin_->finish(instance_));
  if (!fst_file_.empty()) require_whole_fst(fst_file_);
}

}  // namespace axfp
