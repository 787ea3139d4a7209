#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/workload_options.hpp"
#include "sim/verilator/waveform.hpp"
#include "support/text.hpp"
#include "verification/waves/waves.hpp"

namespace axfp::cli {
namespace {

ExitStatus run_wave(const Invocation& invocation) {
  const Options& options = invocation.options;
  if (!options.has("vectors")) required_unit(options);
  const fs::path file = options.required("out");
  WaveSettings settings{read_workload(invocation, RandomStimulus{64}), file,
                        read_engine(options).value_or(EngineKind::rtl), options.has("stalls")};
  // Given operands run once, in one mode, as they do in eval.
  if (auto* listed = std::get_if<ListedWork>(&settings.workload))
    listed->request.modes = {listed->request.modes.base};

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
  return {"wave",
          "write a waveform of the RTL",
          {"wave UNIT [OPERAND...] --out FILE [OPTION...]",
           "wave [UNIT] --vectors FILE --out FILE [OPTION...]"},
          "Records the RTL on the given operands or on any stimulus of verify (default: 64 random\n"
          "operations), and writes a GTKWave save file beside it, with signals grouped by stage.",
          join({{{"out", "FILE", "the waveform; its name ends in .fst or .vcd"},
                 {"stalls", "", "add the stalls, bubbles and resets of verify"}},
                design_option_specs(),
                generated_stimulus_specs(),
                {{"vectors", "FILE", "a vector file; - is standard input"},
                 {"engine", "ENGINE", "rtl (default), or systemc for the SystemC model beside it"},
                 rtl_dir_option,
                 cache_option}}),
          {"wave mul 1.5 2.5 0.1 3 --format fp16 --out mul.fst", "wave cosh 2.5 88 --out cosh.fst",
           "wave mul --core mitchell --random 200 --stalls --out mul.vcd"},
          run_wave};
}

}  // namespace axfp::cli
