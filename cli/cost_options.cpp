#include "cli/cost_options.hpp"

#include <cmath>

#include "support/error.hpp"
#include "support/files.hpp"

namespace axfp::cli {
namespace {

/// The values of an option that may be repeated, and may hold lists.
Words listed_values(const Options& options, std::string_view name) {
  Words values;
  for (const std::string& value : options.all(name)) {
    std::error_code ignored;
    values = values + (fs::exists(value, ignored) ? Words{value} : split(value, ','));
  }
  return values;
}

/// In ps.
double parse_period(const std::string& text) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  const std::string unit = lower_case(*end == ' ' ? end + 1 : end);
  const double period = unit == "ns" ? number * 1e3 : unit == "mhz" ? 1e6 / number : number;
  const bool has_known_unit = unit.empty() || unit == "ps" || unit == "ns" || unit == "mhz";
  if (!has_known_unit || !std::isfinite(period) || period < 1 || period > 1e9)
    throw InputError{"--period takes a time such as 2500ps, 2.5ns or 400MHz, not '{}'",
                     excerpt(text)};
  if (constexpr double no_gate_is_faster = 50; unit.empty() && period < no_gate_is_faster)
    throw InputError{"--period is in ps, as delays are: write {0}ns, or {0}ps if you mean that",
                     text};
  return period;
}

}  // namespace

OptionSpecs energy_option_specs() {
  return {{"liberty", "FILE",
           "a cell library in place of generic gates: .lib or .lib.gz files, or osu018",
           /*is_repeatable=*/true},
          {"dont-use", "CELL", "leave these cells out; * and ? stand for any characters",
           /*is_repeatable=*/true},
          {"power", "", "measure energy: fJ an operation with --liberty, else toggles"},
          {"power-samples", "N", "simulate at most so many operations for that (default: 65536)"},
          {"mappings", "N",
           "map the logic so often, to find the figures' spread (default: 6, or 2 if large)"}};
}

OptionSpecs cost_option_specs() {
  return join(
      {energy_option_specs(),
       {{"period", "TIME", "the smallest mapping that meets this clock: 2500ps, 2.5ns, 400MHz"},
        {"retime", "", "move the registers so that the stages are equally long"},
        {"fpga", "FAMILY", "also count LUTs, DSPs and registers: " + fpga_family_names()},
        {"keep-netlists", "",
         "keep each row's netlist, constraints and scripts in DIR/netlists"}}});
}

Words with_each_library_named(const Words& words) {
  Words named;
  for (const std::string& word : words) {
    const bool follows_library = named.size() >= 2 && named.end()[-2] == "--liberty";
    if (follows_library && (word.ends_with(".lib") || word.ends_with(".lib.gz")))
      named.emplace_back("--liberty");
    named.push_back(word);
  }
  return named;
}

CostSettings read_cost_settings(const Options& options, const Context& context) {
  for (const OptionSpec& spec : cost_option_specs()) options.at_most_one_of({"no-area", spec.name});
  for (const auto& [name, needed] :
       {std::pair{"dont-use", "liberty"}, {"power-samples", "power"}}) {
    if (options.has(name) && !options.has(needed))
      throw InputError{"--{} needs --{}", name, needed};
  }
  CostSettings settings{
      .retimes = options.has("retime"),
      .mappings = options.small_number("mappings", 1, CostSettings::max_mappings)};
  if (const auto period = options.text("period")) settings.period = parse_period(*period);
  if (const auto family = options.text("fpga")) settings.fpga = parse_fpga_family(*family);
  if (options.has("power")) {
    settings.power_samples =
        options.number("power-samples", 2, max_power_samples).value_or(usual_power_samples);
  }
  if (options.has("keep-netlists"))
    settings.kept_folder = fs::path{options.required("out")} / "netlists";
  if (options.has("liberty")) {
    settings.library = std::make_shared<const CellLibrary>(
        read_cell_library(listed_values(options, "liberty"), listed_values(options, "dont-use")));
  }
  require_possible(settings, context);
  return settings;
}

Words cost_words(const Options& options) {
  Words words;
  for (const OptionSpec& spec : cost_option_specs()) {
    for (const std::string& value : options.all(spec.name)) {
      words.push_back(fmt::format("--{}", spec.name));
      if (!spec.value.empty()) words.push_back(value);
    }
  }
  return words;
}

}  // namespace axfp::cli
