#include "sweep/grid.hpp"

#include "design/design_lists.hpp"

namespace axfp {

Grid expand_grid(const Unit& unit, Options options, const CodeLoader& loader) {
  if (!options.has("live-modes")) options.set("fixed-mode", "");
  if (!options.has("stages")) options.set("stages", "0");
  DesignList list = expand_lists(unit, options, {}, loader);
  Grid grid{{}, std::move(list.notes)};
  for (Request& request : list.requests) {
    grid.points.push_back({std::move(request.design), request.modes.base});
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
