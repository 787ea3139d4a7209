#include "design/unit.hpp"

#include <array>

#include "design/clocked_model.hpp"
#include "design/design.hpp"
#include "design/units/convert.hpp"
#include "design/units/cosh.hpp"
#include "design/units/dot.hpp"
#include "design/units/mul.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {

std::unique_ptr<ClockedModel> Unit::probed_model(const Design& design) const {
  return clocked_model(design);
}

void Unit::count_bins(const Design& design, OperationSpan operations, BinHits& hits) const {
  for (std::size_t row = 0; row < operations.size(); ++row) ++hits[bin_of(design, operations, row)];
}

std::string Unit::bin_name(const Design& design, const OperationBin& bin) const {
  return to_string(bin, static_cast<int>(operand_columns(design).size()));
}

std::span<const Unit* const> all_units() {
  static const std::array units{&mul_unit(), &cosh_unit(), &convert_unit(), &dot_unit()};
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
