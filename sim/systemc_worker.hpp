// axfp's end of the pipe to a SystemC worker. SystemC allows one simulation in a process's life, so
// each design gets a process. systemc/protocol.hpp has the messages.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "axfp/ports.hpp"
#include "sim/verilator/plugin_builder.hpp"
#include "sim/verilator/port_inputs.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace axfp {

inline constexpr const char* systemc_worker = "lib/axfp/systemc-worker";

/// A design's SystemC module, clocked through its ports in a process of its own.
class SystemcWorker {
 public:
  SystemcWorker(const Design& design, const Context& context);
  /// With the Verilated RTL beside it, and both in one waveform.
  SystemcWorker(const Design& design, const Context& context, Tracing tracing,
                const std::filesystem::path& waveform);

  void run(const PortInputs& inputs);
  /// Completes the waveform.
  void finish();

  /// Of the last run.
  std::vector<Outputs> model_outputs;
  std::vector<Outputs> rtl_outputs;

 private:
  void introduce(const Design& design);

  bool has_rtl_ = false;
  std::filesystem::path fst_file_;
  /// The RTL reads its data files from here.
  ScratchFolder folder_;
  Child child_;
};

}  // namespace axfp
