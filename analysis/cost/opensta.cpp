#include "analysis/cost/opensta.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "import/rtl/tool_cache.hpp"
#include "import/rtl/yosys_tool.hpp"
#include "support/embedded.hpp"
#include "support/error.hpp"
#include "support/process.hpp"

namespace axfp {
namespace {

/// What starts the line of figures that each script ends with.
constexpr std::string_view figures_mark = "axfp: ";

/// The clock period that OpenSTA is given. No figure depends on it, so one cached run serves every
/// --period.
constexpr double nominal_period_ps = 10'000;

std::istringstream figures_in(const std::string& output) {
  return std::istringstream{output.substr(output.rfind(figures_mark) + figures_mark.size())};
}

/// The end of a log, for a message.
std::string log_tail(const std::string& log) {
  constexpr std::size_t shown = 600;
  return log.size() <= shown ? log : log.substr(log.find('\n', log.size() - shown) + 1);
}

}  // namespace

std::optional<OpenSta> find_opensta(const Context& context) {
  const auto program = find_program("sta");
  if (!program) return std::nullopt;
  const std::string answer = remembered_answer(Cache{context.cache}, *program, "-version", [&] {
    return run_process(*program, {"-version"}).output;
  });
  return OpenSta{*program, "OpenSTA " + answer.substr(0, answer.find('\n'))};
}

Timing NetlistAnalysis::timing() const {
  const std::string output = run({timing_script()});
  double nanoseconds = 0;
  std::string start;
  std::string end;
  figures_in(output) >> nanoseconds >> start >> end;
  return {std::round(nanoseconds * 1e3), fmt::format("{} to {}", start, end),
          output.substr(0, output.rfind(figures_mark)), find_opensta(context_).value().version};
}

CycleEnergy NetlistAnalysis::energy(const Activity& activity) const {
  CycleEnergy joules;
  figures_in(run(energy_scripts(activity))) >> joules.switching >> joules.internal >>
      joules.clock >> joules.leakage;
  return {joules.switching * 1e15, joules.internal * 1e15, joules.clock * 1e15,
          joules.leakage * 1e3};
}

SourceFile NetlistAnalysis::constraints(double period_ps) const {
  Words inputs;
  for (const auto& [name, width, is_input] : unmapped_.ports) {
    if (is_input && name != ports_.clock) inputs.push_back(width > 1 ? name + "[*]" : name + '*');
  }
  return {"constraints.sdc",
          fmt::format("# Times are in ns.\ncreate_clock -name clock -period {:g}{}\n"
                      "set_input_delay 0 -clock clock [get_ports {{{}}}]\n"
                      "set_output_delay 0 -clock clock [all_outputs]\n",
                      period_ps / 1e3,
                      ports_.clock.empty() ? "" : fmt::format(" [get_ports {}]", ports_.clock),
                      fmt::join(inputs, " "))};
}

SourceFile NetlistAnalysis::timing_script() const { return script("timing.tcl"); }

Sources NetlistAnalysis::energy_scripts(const Activity& activity) const {
  const LibertySupply& supply = library_.supply;
  std::string table = fmt::format("set volts {:g}\nset table_scale {:g}\nset activity {{\n",
                                  supply.volts.value(), supply.voltage_unit * supply.voltage_unit);
  const auto cycles = static_cast<double>(activity.cycles);
  for (const auto& [name, net] : activity.nets) {
    table +=
        fmt::format("  {} {{{:.6g} {:.6g}}}\n", name, static_cast<double>(net.toggles) / cycles,
                    static_cast<double>(net.cycles_high) / cycles);
  }
  return {script("energy.tcl"), {"activity.tcl", table + "}\n"}};
}

SourceFile NetlistAnalysis::script(std::string_view name) const {
  std::string text;
  for (const SourceFile& file : library_.files) text += fmt::format("read_liberty {}\n", file.name);
  text += fmt::format(
      "read_verilog netlist.v\nlink_design {}\nset_cmd_units -time ns -capacitance pF\n"
      "read_sdc constraints.sdc\n",
      unmapped_.top);
  return {std::string{name},
          text + std::ranges::find(embedded_opensta_scripts(), name, &SourceFile::name)->text};
}

std::string NetlistAnalysis::run(Sources files) const {
  const std::optional<OpenSta> tool = find_opensta(context_);
  if (!tool) throw ToolError{"there is no OpenSTA: {}", how_to_get_opensta};
  files.insert(files.end(), {{"netlist.v", netlist_}, constraints(nominal_period_ps)});
  files.insert(files.end(), library_.files.begin(), library_.files.end());
  const auto make = [&](const std::filesystem::path& scratch) {
    write_sources(files, scratch);
    std::string output =
        run_process(tool->program, {"-no_splash", "-no_init", "-exit", files.front().name}, scratch)
            .output;
    // OpenSTA goes on after an error, and exits with 0.
    const std::size_t error = ('\n' + output).find("\nError");
    if (error != std::string::npos || output.find(figures_mark) == std::string::npos) {
      throw ToolError{
          "{} failed on {} with {}: {}", tool->version, unmapped_.job.what, library_.name,
          error == std::string::npos ? log_tail(output)
                                     : output.substr(error, output.find('\n', error) - error)};
    }
    return Words{std::move(output)};
  };
  return obtain_yosys_texts("sta/" + content_hash({tool->version, hash_of(files)}), context_, make)
      .texts.front();
}

}  // namespace axfp
