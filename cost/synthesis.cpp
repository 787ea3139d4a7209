#include "cost/synthesis.hpp"

#include <cstdlib>

#include "design/dut.hpp"
#include "sim/yosys.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

#include "support/text.hpp"
#include "support/unicode.hpp"

namespace axfp {
namespace {

/// Yosys knows the size only of a plain flip-flop, so enables and resets become gates.
constexpr std::string_view plain_flip_flops = "async2sync\ndffunmap\n";

/// ABC's figures move by several percent with the order of its input, and that order follows the
/// names of wires. An AIGER file has no names, so the same logic then has the same cost.
constexpr std::string_view canonical_order =
    "setundef -undriven -zero\naigmap\nwrite_aiger logic.aig\ndesign -reset\n"
    "read_aiger -module_name unit -clk_name clock logic.aig\nsimplemap\n";

std::string synthesis_script(bool has_registers, bool is_dut, bool has_liberty) {
  std::string script = "delete t:$print t:$check\nsynth -flatten -noabc\n";
  // AIGER can't hold a library's own flip-flops, nor the latches and clocks that a user may have.
  const bool keeps_registers = has_liberty && has_registers;
  if (!keeps_registers) script += plain_flip_flops;
  if (!keeps_registers && !is_dut) script += canonical_order;
  if (has_liberty) {
    return script +
           "dfflibmap -liberty cells.lib\n"
           "abc -liberty cells.lib -script +strash;dc2;map;topo;buffer;upsize;dnsize;stime,-p\n"
           "opt_clean\nstat -liberty cells.lib\n";
  }
  return script + "abc -g cmos2 -script +strash;dc2;map\nopt_clean\nstat -tech cmos\nltp -noff\n";
}

/// The number that follows the last `label`, or the first `then` after that.
double figure(const std::string& log, std::string_view label, std::string_view then = "") {
  std::size_t at = log.rfind(label);
  if (at != std::string::npos) at = log.find(then, at + label.size());
  if (at == std::string::npos) throw ToolError{"Yosys gave no '{}':\n{}", label, log_tail(log)};
  return std::strtod(log.c_str() + at + then.size(), nullptr);
}

}  // namespace

std::string read_liberty(const fs::path& path) {
  std::string text = read_text(path, std::size_t{1} << 30);
  if (text.find("library") == std::string::npos || text.find("cell") == std::string::npos) {
    throw InputError{"{} is no Liberty file: it has no library of cells", path.string()};
  }
  return text;
}

std::optional<Cost> obtain_cost(const Design& design, const Context& context,
                                const std::string& liberty) {
  return obtain_cost(design_job(design, "the cost of " + describe(design)),
                     design.stages > 0 || design.dut, context, liberty);
}

std::optional<Cost> obtain_cost(YosysJob job, bool has_registers, const Context& context,
                                const std::string& liberty) {
  const bool has_liberty = !liberty.empty();
  job.script = synthesis_script(has_registers, job.top == Dut::cost_top, has_liberty);
  if (has_liberty) job.files.push_back({"cells.lib", liberty});
  YosysResult result;
  try {
    result = run_yosys_job(job, context);
  } catch (const ToolError&) {
    if (find_yosys(context)) throw;
    return std::nullopt;
  }
  const std::string& log = result.log;
  // A core of a bit or two can be mere wires, for which Yosys prints no figures.
  if (log.find(" cells\n", log.rfind("Printing statistics")) == std::string::npos) {
    return Cost{0, 0, has_liberty ? "liberty area" : "transistors", has_liberty ? "ps" : "gates",
                result.version};
  }
  if (has_liberty) {
    return Cost{figure(log, "Chip area for", "': "), figure(log, "Delay ="), "liberty area", "ps",
                result.version};
  }
  return Cost{figure(log, "Estimated number of transistors:"), figure(log, "(length="),
              "transistors", "gates", result.version};
}

}  // namespace axfp
