#include "analysis/sweep/row_cost.hpp"

#include <fmt/format.h>

#include <boost/json/value.hpp>
#include <boost/regex.hpp>

#include "analysis/cost/core_cost.hpp"
#include "analysis/cost/cost_fields.hpp"
#include "design/dut.hpp"
#include "design/user_core.hpp"
#include "import/loader/bare_multiplier.hpp"

namespace axfp {

std::string kept_folder_name(const Row& row) {
  const Design& design = row.point.design;
  static const boost::regex odd_characters{"[^A-Za-z0-9_]+"};
  return fmt::format("{}-{}-{}{}-{}", design.unit->name, to_string(design.format),
                     boost::regex_replace(row.core_name(), odd_characters, "_").substr(0, 64),
                     row.point.bare ? "" : fmt::format("-{}", design.core.mant()),
                     content_hash({shell_line(point_words(row.point))}).substr(0, 6));
}

std::optional<Cost> unit_cost(const Row& row, const RowSettings& settings, const Context& context) {
  const Design& design = row.point.design;
  CostRequest request{.hardware = costed_module(design), .name = kept_folder_name(row)};
  if (settings.cost.power_samples > 0) {
    if (const Dut* dut = dut_of(design); dut != nullptr && !dut->costed.can_be_driven) {
      throw InputError{"energy needs a plain pipeline or one valid and ready, but {} has {}",
                       dut->name, dut->protocol.front()};
    }
    const bool has_order = settings.operands && !settings.operands->is_pool_for(design);
    request.transfers =
        transfers_of(design, settings.population(row.point), has_order, settings.cost.power_samples,
                     *make_engine(row.error_engine, design, context));
  }
  return obtain_cost(request, settings.cost, context);
}

void add_costs(Row& row, const RowSettings& settings, const Context& context) {
  row.cost = unit_cost(row, settings, context);
  if (row.cost) row.core_cost = obtain_core_cost(row.point.design, settings.cost.library, context);
}

void add_cost_fields(boost::json::object& fields, const Row& row) {
  const auto put = [&](const char* name, const std::optional<Cost>& cost, auto figure) {
    fields[name] = nullptr;
    if (cost) fields[name] = std::invoke(figure, *cost);
  };
  put("area", row.cost, &Cost::area);
  if (row.point.design.unit->makes_sums)
    put("area_per_product", row.cost, [&](const Cost&) { return row.comparable_area(); });
  put("area_unit", row.cost, &Cost::area_unit);
  put("delay", row.cost, &Cost::delay);
  put("delay_unit", row.cost, &Cost::delay_unit);
  if (row.point.bare) return;
  put("core_area", row.core_cost, &Cost::area);
  put("core_delay", row.core_cost, &Cost::delay);
}

void add_further_cost_fields(boost::json::object& fields, const Row& row) {
  if (!row.cost) return;
  add_cost_details(fields, *row.cost);
  const Design& design = row.point.design;
  if (row.cost->energy && design.unit->makes_sums)
    fields["energy_per_product"] = row.cost->energy->total / summation_of(design).terms;
}

Words cost_notes(const Row& row, const RowSettings& settings) {
  const BareMultiplier* bare = row.point.bare.get();
  if (!row.cost) {
    if (settings.area && bare != nullptr && !bare->rtl) return {};
    return {settings.area ? "Area and delay were skipped: there is no Yosys (see axfp doctor)."
                          : "Area and delay were skipped (--no-area)."};
  }
  const Cost& cost = *row.cost;
  Words notes{fmt::format("Area is in {} and delay in {}, by {}{}{}.", cost.area_unit,
                          cost.delay_unit, cost.yosys_version,
                          bare != nullptr               ? ""
                          : row.point.design.fixed_mode ? ", with each row's mode built in"
                                                        : ", with all modes live",
                          settings.cost.retimes ? ", and any registers retimed" : "")};
  if (const auto& library = settings.cost.library; library && !library->excluded.empty())
    notes.push_back(fmt::format("Cells left out: {}.", fmt::join(library->excluded, ", ")));
  if (const UserCore* core = row.point.design.user_core.get(); core && !core->verilog.empty()) {
    notes.emplace_back(core_outputs_note);
    if (core->latency > 0)
      notes.emplace_back(
          "A pipelined core's registers are wires inside the unit, and cost nothing.");
  }
  if (bare != nullptr && bare->code) notes.emplace_back(core_outputs_note);
  if (!cost.energy) notes.emplace_back("--power adds the energy of an operation.");
  return notes + cost_detail_notes(cost);
}

}  // namespace axfp
