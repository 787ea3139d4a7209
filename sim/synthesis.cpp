#include "sim/synthesis.hpp"

#include <cstdlib>

#include "sim/yosys.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

std::string synthesis_script(const Design& design, bool has_liberty) {
  std::string script = elaboration_command(design) + "synth -flatten -noabc\n";
  if (has_liberty) {
    return script +
           "dfflibmap -liberty cells.lib\n"
           "abc -liberty cells.lib -script +strash;dc2;map;topo;buffer;upsize;dnsize;stime,-p\n"
           "opt_clean\nstat -liberty cells.lib\n";
  }
  // Yosys knows the size only of a plain flip-flop, so enables and resets become gates.
  if (design.stages > 0) script += "async2sync\ndffunmap\n";
  return script + "abc -g cmos2 -script +strash;dc2;map\nopt_clean\nstat -tech cmos\nltp -noff\n";
}

/// The number that follows the last `label`, or the first `then` after that.
double figure(const std::string& log, std::string_view label, std::string_view then = "") {
  std::size_t at = log.rfind(label);
  if (at != std::string::npos) at = log.find(then, at + label.size());
  if (at == std::string::npos) throw ToolError{"Yosys gave no '{}':\n{}", label, log_tail(log)};
  return std::strtod(log.c_str() + at + then.size(), nullptr);
}

/// "AREA DELAY VERSION".
std::string summarise(const std::string& log, bool has_liberty) {
  const double area = has_liberty ? figure(log, "Chip area for", "': ")
                                  : figure(log, "Estimated number of transistors:");
  const double delay = has_liberty ? figure(log, "Delay =") : figure(log, "(length=");
  const std::size_t version = log.rfind("\nYosys ") + 1;
  return fmt::format("{} {} {}\n", area, delay,
                     log.substr(version, log.find(" (", version) - version));
}

std::optional<Cost> read_summary(const fs::path& path) {
  std::ifstream file{path};
  Cost cost;
  if (file >> cost.area >> cost.delay >> std::ws && std::getline(file, cost.yosys_version))
    return cost;
  return std::nullopt;
}

}  // namespace

std::string read_liberty(const fs::path& path) {
  std::string text = read_file(path, std::size_t{1} << 30);
  if (text.find("library") == std::string::npos || text.find("cell") == std::string::npos) {
    throw InputError{"{} is no Liberty file: it has no library of cells", path.string()};
  }
  return text;
}

std::optional<Cost> obtain_cost(const Design& design, const Context& context,
                                const std::string& liberty) {
  const bool has_liberty = !liberty.empty();
  Sources sources = yosys_sources(design, synthesis_script(design, has_liberty));
  if (has_liberty) sources.push_back({"cells.lib", liberty});

  const Cache cache{context.cache};
  const std::string name = fmt::format("costs/{}.txt", hash_of(sources));
  const auto is_sound = [](const fs::path& path) { return read_summary(path).has_value(); };
  if (!find_program("yosys") && !is_sound(cache.folder() / name)) return std::nullopt;

  std::optional<Cost> cost =
      read_summary(cache.obtain(name, is_sound, [&](const fs::path& scratch) {
        const std::string log = run_yosys(sources, scratch, rtl_origin(design));
        write_sources({{"cost.txt", summarise(log, has_liberty)}}, scratch);
        return scratch / "cost.txt";
      }));
  cost.value().area_unit = has_liberty ? "liberty area" : "transistors";
  cost->delay_unit = has_liberty ? "ps" : "gates";
  return cost;
}

}  // namespace axfp
