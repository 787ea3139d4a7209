// axfp wave: writes a waveform of the RTL.
#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/workload_request.hpp"
#include "sim/verilator/waveform.hpp"
#include "support/text.hpp"
#include "verification/waves/waves.hpp"

namespace axfp::cli {
namespace {

struct WaveRequest {
  OutOption out{"FILE", "the waveform; its name ends in .fst or .vcd"};
  Switch stalls{"stalls", "add the stalls, bubbles and resets of verify"};
  WorkloadRequest workload;
  EngineOption engine{"rtl (default), or systemc for the SystemC model beside it"};
  RtlDirOption rtl_dir;
  CacheOption cache;

  void complete(const Words& positionals) {
    if (!workload.vectors) required_unit(positionals);
    require_given(out);
    workload.complete(positionals);
  }
  bool operator==(const WaveRequest&) const = default;
};

ExitStatus run_wave(const WaveRequest& request, const Invocation& invocation) {
  DesignSource designs{request.rtl_dir, invocation.context,
                       load_settings(request.engine, bool{request.workload.vectors})};
  WaveSettings settings{load_workload(request.workload, RandomStimulus{64}, designs), *request.out,
                        request.engine.here().value_or(EngineKind::rtl), bool{request.stalls}};
  // Given operands run once, in one mode, as they do in eval.
  if (auto* listed = std::get_if<ListedWork>(&settings.workload))
    listed->loaded.modes = {listed->loaded.modes.base};

  ExitStatus status = agreed;
  for (const WaveFile& wave : record_waves(settings, invocation.context)) {
    fmt::print("{}: {} of {}\n  gtkwave {}\n", wave.path.string(),
               counted(wave.operations, "operation"), describe(wave.design),
               shell_line({wave.save_file.string()}));
    if (const auto& fault = wave.dut_fault) {
      fmt::print("  FAULT in clock {}: {}\n", fault->clock,
                 fault->place.empty() ? fault->cause : "an assertion at " + fault->place);
      status = mismatched;
    } else if (const auto clock = wave.first_difference) {
      fmt::print("  MISMATCH: systemc against rtl, first in clock {} ({} ns)\n", *clock,
                 *clock * nanoseconds_per_clock);
      status = mismatched;
    } else if (settings.engine == EngineKind::systemc) {
      fmt::print("  systemc and rtl agreed in every clock\n");
    }
  }
  return status;
}

}  // namespace

Command wave_command() {
  return {
      {"wave",
       "write a waveform of the RTL",
       {"wave UNIT [OPERAND...] --out FILE [OPTION...]",
        "wave [UNIT] --vectors FILE --out FILE [OPTION...]"},
       "Records the RTL on the given operands or on any stimulus of verify (default: 64 random\n"
       "operations), and writes a GTKWave save file beside it, with signals grouped by stage.",
       {"wave mul 1.5 2.5 0.1 3 --format fp16 --out mul.fst", "wave cosh 2.5 88 --out cosh.fst",
        "wave mul --core mitchell --random 200 --stalls --out mul.vcd"}},
      run_wave};
}

}  // namespace axfp::cli
