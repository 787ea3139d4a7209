#include "sweep/row_cost.hpp"

#include <boost/json/value.hpp>

#include "cost/core_cost.hpp"

namespace axfp {

void require_costs_possible(const Point&, const RowSettings&, const Context&) {}

void add_costs(Row& row, const RowSettings& settings, const Context& context) {
  row.cost = obtain_cost(row.point.design, context, settings.cost.liberty);
  if (row.cost) row.core_cost = obtain_core_cost(row.point.design, context, settings.cost.liberty);
}

void add_cost_fields(boost::json::object& fields, const Row& row) {
  namespace json = boost::json;
  const auto when = [](bool known, json::value value) {
    return known ? std::move(value) : nullptr;
  };
  const Design& design = row.point.design;
  const Cost cost = row.cost.value_or(Cost{});
  const bool known = row.cost.has_value();
  fields["area"] = when(known, cost.area);
  if (design.unit->makes_sums) fields["area_per_product"] = when(known, row.comparable_area());
  fields["area_unit"] = when(known, json::string{cost.area_unit});
  fields["delay"] = when(known, cost.delay);
  fields["delay_unit"] = when(known, json::string{cost.delay_unit});
  const Cost core_cost = row.core_cost.value_or(Cost{});
  fields["core_area"] = when(row.core_cost.has_value(), core_cost.area);
  fields["core_delay"] = when(row.core_cost.has_value(), core_cost.delay);
}

void add_further_cost_fields(boost::json::object&, const Row&) {}

Words cost_notes(const Row& row, const RowSettings& settings) {
  if (!row.cost) {
    return {settings.area ? "Area and delay were skipped: there is no Yosys (see axfp doctor)."
                          : "Area and delay were skipped (--no-area)."};
  }
  return {fmt::format("Area is in {} and delay in {}, by {}, {}.", row.cost->area_unit,
                      row.cost->delay_unit, row.cost->yosys_version,
                      row.point.design.fixed_mode ? "with each row's mode built in"
                                                  : "with all modes live"),
          "Power is not measured."};
}

}  // namespace axfp
