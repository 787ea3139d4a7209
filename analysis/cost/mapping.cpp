#include "analysis/cost/mapping.hpp"

#include <fmt/format.h>

#include <boost/regex.hpp>
#include <cstdlib>

#include "support/error.hpp"

namespace axfp {
namespace {

constexpr std::string_view write_netlist =
    "splitnets\nopt_clean -purge\nrename -hide w:* x:* %d c:*\nrename -enumerate -pattern n% w:*\n"
    "rename -enumerate -pattern g% c:*\nwrite_verilog -noattr -simple-lhs netlist.v\n";

std::string mapping_commands(const CellLibrary* library, Recipe recipe) {
  const std::string script =
      fmt::format("+strash;{}{}",
                  recipe.shuffle == 0 ? "" : fmt::format("permute,-S,{};strash;", recipe.shuffle),
                  recipe.commands);
  if (library == nullptr)
    return fmt::format("abc -g cmos2 -script {}\nopt_clean\nstat -tech cmos\nltp -noff\n", script);

  std::string files;
  for (const SourceFile& file : library->files) files += " -liberty " + file.name;
  std::string cells = files;
  for (const std::string& pattern : library->excluded) cells += " -dont_use " + pattern;
  // ABC's cache of libraries would leave a file in the temporary folder after every run.
  return fmt::format(
      "libcache -enable -all\nlibcache -scl -disable\ndfflibmap{0}\n"
      "abc{0} -script {1};topo;buffer;upsize;dnsize;stime,-p\nopt_clean\nstat{2}\n",
      cells, script, files);
}

/// The number that follows the last `label`, or the first `then` after that. Yosys leaves a figure
/// out if it is 0, as for a core of a bit or two that is mere wires.
double logged_figure(const std::string& log, std::string_view label, std::string_view then = "") {
  const std::size_t at = log.rfind(label);
  if (at == std::string::npos) return 0;
  return std::strtod(log.c_str() + log.find(then, at + label.size()) + then.size(), nullptr);
}

void require_every_area(const std::string& log, const CellLibrary& library) {
  constexpr std::string_view label = "Area for cell type ";
  const std::size_t at = log.find(label);
  if (at == std::string::npos) return;
  const std::size_t first = at + label.size();
  throw InputError{"{} has no cell, or none with an area, for the design's {}", library.name,
                   log.substr(first, log.find(' ', first) - first)};
}

/// The transistors of the cells that Yosys's estimate leaves out, which are the netlist's
/// instances. A latch has become a multiplexer and a $_FF_, which counts as much as any other
/// flip-flop.
double uncounted_transistors(const std::string& netlist, const std::string& what) {
  constexpr int flip_flop_transistors = 16;
  static const boost::regex instance{R"(^  \\?(\S+) +g\d+ \()"};
  double transistors = 0;
  for (boost::sregex_iterator match{netlist.begin(), netlist.end(), instance}, end; match != end;
       ++match) {
    if (match->str(1) != "$_FF_")
      throw InputError{"cannot find {}: the area of its {} is not known", what, match->str(1)};
    transistors += flip_flop_transistors;
  }
  return transistors;
}

YosysResult run_mapping(const YosysJob& job, const Context& context) {
  try {
    return run_yosys_job(job, context);
  } catch (const InputError& error) {
    // ABC crashes on a library that it can't use, and does not say why.
    if (std::string_view{error.what()}.find("ABC") == std::string_view::npos) throw;
    throw InputError{
        "{}\nABC needs a buffer, an inverter and a gate such as NAND, with delay tables: is a file "
        "of the library missing, or does --dont-use leave out too much?",
        error.what()};
  }
}

}  // namespace

Mapping obtain_mapping(const UnmappedLogic& unmapped, const CellLibrary* library, Recipe recipe,
                       const Context& context) {
  YosysJob job{
      .what = unmapped.job.what,
      .script = fmt::format("{}{}{}{}", unmapped.read_commands, mapping_commands(library, recipe),
                            unmapped.port_commands, write_netlist),
      .files = unmapped.files,
      .outputs = {"netlist.v"}};
  if (library != nullptr) {
    job.files.insert(job.files.end(), library->files.begin(), library->files.end());
    job.origin = library->name;
  }
  YosysResult result = run_mapping(job, context);
  const std::string& log = result.log;
  Mapping mapping{.recipe = recipe,
                  .netlist = std::move(result.outputs.front()),
                  .script = std::move(job.script),
                  .yosys_version = result.version};
  if (library != nullptr) {
    require_every_area(log, *library);
    mapping.area = logged_figure(log, "Chip area for", "': ");
    mapping.delay = logged_figure(log, "Delay =");
  } else {
    mapping.area = logged_figure(log, "Estimated number of transistors:") +
                   uncounted_transistors(mapping.netlist, job.what);
    mapping.delay = logged_figure(log, "(length=");
  }
  if (mapping.area == 0 && log.find(" cells\n", log.rfind("Printing statistics")) != log.npos)
    throw ToolError{"{} gave no area for {}", result.version, job.what};
  return mapping;
}

}  // namespace axfp
