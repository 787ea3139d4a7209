#include "analysis/cost/unmapped_logic.hpp"

#include <fmt/format.h>

#include <boost/regex.hpp>

#include "analysis/cost/retiming.hpp"
#include "logic/aiger.hpp"

namespace axfp {
namespace {

constexpr std::string_view synthesis = "delete t:$print t:$check\nsynth -flatten -noabc";

YosysJob retimed_job(const CostedModule& hardware, const Context& context) {
  // -nordff keeps registers out of ROMs, from which they would come back without their enables. The
  // gates are optimised first, since they then show best how long each path will be.
  YosysJob job = hardware.job;
  job.script = fmt::format(
      "{} -nordff\ndffunmap -srst-only\nabc -g cmos2 -script +strash;dc2;map\nopt_clean -purge\n"
      "write_json gates.json\n",
      synthesis);
  job.outputs = {"gates.json"};
  const std::string gates = run_yosys_job(job, context).outputs.front();
  return {.what = job.what,
          .script = "read_json retimed.json\nopt_clean -purge\n",
          .files = {{"retimed.json", retimed(gates, hardware)}}};
}

std::vector<ModulePort> listed_ports(const std::string& list) {
  static const boost::regex line{R"((input|output) \[(\d+):0\] (\S+))"};
  std::vector<ModulePort> ports;
  for (boost::sregex_iterator match{list.begin(), list.end(), line}, end; match != end; ++match)
    ports.push_back({match->str(3), std::stoi(match->str(2)) + 1, match->str(1) == "input"});
  return ports;
}

/// A module with the design's own ports, around the one that Yosys makes of an AIGER file. That has
/// a port for each bit: any clock, the inputs, and then the outputs.
std::string module_with_ports(const UnmappedLogic& unmapped, const std::string& clock) {
  Words declarations;
  Words inputs = clock.empty() ? Words{} : Words{clock};
  Words outputs;
  for (const auto& [name, width, is_input] : unmapped.ports) {
    declarations.push_back(fmt::format("{} {}{}", is_input ? "input" : "output",
                                       width > 1 ? fmt::format("[{}:0] ", width - 1) : "", name));
    for (int bit = 0; bit < width; ++bit)
      (is_input ? inputs : outputs).push_back(width > 1 ? fmt::format("{}[{}]", name, bit) : name);
  }
  return fmt::format("module {} ({});\n  unit u_unit ({});\nendmodule\n", unmapped.top,
                     fmt::join(declarations, ", "), fmt::join(inputs + outputs, ", "));
}

}  // namespace

UnmappedLogic obtain_unmapped_logic(const CostedModule& hardware, bool for_library, bool retimes,
                                    const Context& context) {
  UnmappedLogic unmapped{hardware.job, hardware.job.top};
  YosysJob& job = unmapped.job;
  job.script = fmt::format("{}\n", synthesis);
  if (retimes && hardware.has_registers()) job = retimed_job(hardware, context);
  job.script += "tee -q -o ports.txt portlist\ntee -q -o size.txt select -count c:*\n";
  if (!for_library || !hardware.has_registers()) job.script += "async2sync\ndffunmap\n";

  // ABC's figures move by several percent with the order of its input, and that order follows the
  // names of wires. An AIGER file has no names, so the same logic then has the same cost. But it
  // can't hold a library's own flip-flops, nor the latches and clocks that a user may have.
  const bool drops_names = !hardware.has_registers() || (!for_library && !hardware.is_users);
  job.script += drops_names ? "setundef -undriven -zero\naigmap\nwrite_aiger logic.aig\n"
                            : "write_rtlil logic.il\n";
  job.outputs = {drops_names ? "logic.aig" : "logic.il", "size.txt", "ports.txt"};
  const Words texts = run_yosys_job(job, context).outputs;
  unmapped.files = {{job.outputs.front(), texts.front()}};
  unmapped.gates = std::stoull(texts[1]);
  unmapped.ports = listed_ports(texts.back());
  if (!drops_names) {
    unmapped.read_commands = "read_rtlil logic.il\n";
    return unmapped;
  }
  const bool is_clocked =
      hardware.has_registers() && !logic::read_aiger(texts.front()).registers().empty();
  unmapped.files.push_back(
      {"ports.v", module_with_ports(unmapped, is_clocked ? hardware.ports.clock : "")});
  unmapped.read_commands = "read_aiger -module_name unit -clk_name clock logic.aig\nsimplemap\n";
  unmapped.port_commands =
      fmt::format("read_verilog ports.v\nhierarchy -top {}\nflatten -noscopeinfo\n", unmapped.top);
  return unmapped;
}

}  // namespace axfp
