#include "cli/cost_options.hpp"

namespace axfp::cli {

OptionSpecs cost_option_specs() {
  return {{"liberty", "FILE", "area and delay in this cell library, not in transistors and gates"}};
}

CostSettings read_cost_settings(const Options& options, const Context&) {
  options.at_most_one_of({"no-area", "liberty"});
  const auto path = options.text("liberty");
  return {path ? read_liberty(*path) : ""};
}

Words cost_words(const Options& options) {
  const auto path = options.text("liberty");
  return path ? Words{"--liberty", *path} : Words{};
}

}  // namespace axfp::cli
