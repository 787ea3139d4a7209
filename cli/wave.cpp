#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/stimulus_options.hpp"
#include "sim/rtl_engine.hpp"
#include "sim/waveform.hpp"
#include "support/error.hpp"
#include "support/progress.hpp"
#include "support/text.hpp"
#include "verification/traffic.hpp"

namespace axfp::cli {
namespace {

constexpr DefaultStimulus default_stimulus{.corners = false, .random = 64};

/// At some hundred bytes an operation, a longer waveform would fill the disk.
constexpr std::uint64_t max_operations = std::uint64_t{1} << 24;

/// Given operands run once, in one mode, as they do in eval.
Options with_one_mode_for_operands(Options options) {
  if (options.positionals().size() > 1 && !options.has("fp-control")) {
    if (!options.has("round")) options.set("round", "nearest");
    if (!options.has("denorm")) options.set("denorm", "ftz");
  }
  return options;
}

/// A waveform holds one design, so a vector file's later ones go to NAME.2.fst, NAME.3.fst...
fs::path numbered(fs::path path, int number) {
  if (number == 1) return path;
  return path.replace_extension(fmt::format(".{}{}", number, path.extension().string()));
}

ExitStatus run_wave(const Invocation& invocation) {
  const Options options = with_one_mode_for_operands(invocation.options);
  if (!options.has("vectors")) required_unit(options);
  const fs::path out = options.required("out");
  const EngineKind engine = parse_engine(options.text("engine").value_or("rtl"));
  if (engine != EngineKind::rtl && engine != EngineKind::systemc) {
    throw InputError{"only the rtl and systemc engines have signals to record"};
  }
  const auto beside =
      engine == EngineKind::systemc ? Waveform::Beside::systemc : Waveform::Beside::nothing;
  const Workspace workspace = read_workspace(options, {EngineKind::rtl});
  const auto source = read_stimulus(options, default_stimulus, VectorSource::Need::operands).source;
  if (source->size() > max_operations) {
    throw InputError{
        "{:.0f} operations are too many for a waveform, which takes {}: use --range or --random",
        source->size(), with_commas(max_operations)};
  }

  Progress progress{source->size()};
  ExitStatus status = agreed;
  Traffic traffic;
  Block block;
  const auto advance = [&] { return source->next(block) && !block.operations.empty(); };
  bool more = advance();
  for (int number = 1; more; ++number) {
    const std::shared_ptr<const Design> design = block.design;
    const fs::path path = numbered(out, number);
    Waveform waveform{*design, workspace, path, beside};
    std::uint64_t operations = 0;
    for (; more && block.design == design; more = advance()) {
      if (options.has("stalls")) {
        drive_model(*design, block.operations, traffic);
      } else {
        drive_at_full_rate(pack(block.operations, design->lanes), *design, traffic.inputs);
      }
      waveform.run(traffic.inputs);
      operations += block.operations.size();
      progress.advance(block.operations.size());
    }
    const fs::path save_file = waveform.commit();
    fmt::print("{}: {} of {}\n  gtkwave {}\n", path.string(), counted(operations, "operation"),
               describe(*design), shell_line({save_file.string()}));
    if (const auto clock = waveform.first_difference()) {
      fmt::print("  MISMATCH: systemc against rtl, first in clock {} ({} ns)\n", *clock,
                 *clock * nanoseconds_per_clock);
      status = mismatched;
    } else if (engine == EngineKind::systemc) {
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
