#include "design/unit.hpp"

#include <array>

#include "design/clocked_model.hpp"
#include "design/units/convert.hpp"
#include "design/units/cosh.hpp"
#include "design/units/mul.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {

std::unique_ptr<ClockedModel> Unit::probed_model(const Design& design) const {
  return clocked_model(design);
}

std::span<const Unit* const> all_units() {
  static const std::array units{&mul_unit(), &cosh_unit(), &convert_unit()};
  return units;
}

std::string unit_names() {
  Words names;
  for (const Unit* unit : all_units()) names.emplace_back(unit->name);
  return alternatives(names);
}

const Unit& parse_unit(std::string_view text) {
  for (const Unit* unit : all_units()) {
    if (text == unit->name) return *unit;
  }
  throw InputError{"unknown unit '{}': use {}", excerpt(text), unit_names()};
}

}  // namespace axfp
