#include "analysis/sweep/grid.hpp"

#include <algorithm>
#include <array>

#include "design/design_lists.hpp"
#include "design/rounding_options.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

constexpr std::array core_options{"core",      "mant",       "lut",          "core-rtl",
                                  "core-top",  "core-ports", "core-c",       "core-function",
                                  "core-bits", "signed",     "swap-operands"};

/// A --param is the DUT's. One that a core beside it has too could be meant for either.
void refuse_shared_parameters(const Unit& unit, Options cores, const Words& parameters,
                              const CodeLoader& loader) {
  if (!cores.has("core-rtl")) return;
  for (const std::string& parameter : parameters) {
    cores.set("param", parameter);
    try {
      expand_lists(unit, cores, {}, loader);
    } catch (const std::invalid_argument&) {
      continue;
    }
    throw InputError{
        "--param {} would go to the --dut, but --core-rtl has it too: sweep them apart",
        excerpt(parameter)};
  }
}

}  // namespace

Grid expand_grid(const Unit& unit, Options options, const CodeLoader& loader) {
  if (!options.has("live-modes")) options.set("fixed-mode", "");
  spell_out_all_directions(options);
  Grid grid;
  const auto add = [&](const Options& chosen) {
    DesignList list = expand_lists(unit, chosen, {}, loader);
    grid.notes = grid.notes + list.notes;
    for (Request& request : list.requests)
      grid.points.push_back({std::move(request.design), request.modes.base});
  };

  // A DUT is measured as itself, so any cores that are named are other rows, beside it.
  const bool has_dut = options.has("dut");
  const auto names_core = [&](const char* option) { return options.has(option); };
  const bool has_own_rows = !has_dut || std::ranges::any_of(core_options, names_core);
  if (has_own_rows) {
    Options own = without_dut(options);
    if (!own.has("stages")) own.set("stages", "0");
    if (has_dut) refuse_shared_parameters(unit, own, options.all("param"), loader);
    add(own);
  }
  if (has_dut) {
    for (const char* option : core_options) options.erase(option);
    if (has_own_rows) options.erase("stages");
    add(options);
  }
  return grid;
}

std::vector<std::string> point_words(const Point& point) {
  Design plain = point.design;
  plain.stages = plain.unit->usual_stages;
  plain.fixed_mode.reset();
  std::vector<std::string> words = design_words(plain, {point.mode});
  if (point.design.stages > 0)
    words.insert(words.end(), {"--stages", std::to_string(point.design.stages)});
  if (!point.design.fixed_mode) words.emplace_back("--live-modes");
  return words;
}

}  // namespace axfp
