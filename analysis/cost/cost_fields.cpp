#include "analysis/cost/cost_fields.hpp"

#include <fmt/format.h>

#include <boost/json/value.hpp>

namespace axfp {

void add_cost_details(boost::json::object& fields, const Cost& cost) {
  const std::optional<Spread>& spread = cost.spread;
  if (spread) {
    fields["area_spread"] = spread->area;
    fields["delay_spread"] = spread->delay;
  }
  if (const auto& timing = cost.timing; timing && timing->shortest_period > 0) {
    fields["fmax_mhz"] = 1e6 / timing->shortest_period;
    fields["critical_path"] = timing->critical_path;
  }
  if (cost.period && cost.timing) {
    fields["period"] = *cost.period;
    fields["meets_period"] = cost.timing->shortest_period <= *cost.period ? "yes" : "no";
  }
  if (const auto& energy = cost.energy) {
    fields["energy"] = energy->total;
    fields["energy_unit"] = energy->unit();
    if (spread) fields["energy_spread"] = spread->energy;
    if (const auto& parts = energy->parts) {
      fields["energy_switching"] = parts->switching;
      fields["energy_internal"] = parts->internal;
      fields["energy_clock"] = parts->clock;
      fields["energy_leakage"] = parts->leakage;
    }
  }
  if (const auto& fpga = cost.fpga) {
    fields["fpga"] = to_string(fpga->family);
    fields["luts"] = fpga->luts;
    fields["carries"] = fpga->carries;
    fields["dsps"] = fpga->dsps;
    fields["registers"] = fpga->registers;
    fields["brams"] = fpga->brams;
  }
  if (!cost.kept.folder.empty()) fields["files"] = cost.kept.folder.string();
}

Words cost_detail_notes(const Cost& cost) {
  Words notes;
  if (cost.spread) {
    notes.push_back(
        fmt::format("A figure's spread is how far two mappings of the same logic can differ by "
                    "chance, judged from {}. A difference within it is no win.",
                    cost.spread->mappings));
  }
  if (cost.timing) {
    notes.push_back(
        fmt::format("The highest clock rate is by {}, without wires.", cost.timing->tool));
  }
  if (!cost.why_no_timing.empty())
    notes.push_back("The clock rate was skipped: " + cost.why_no_timing + '.');
  if (cost.period && cost.timing && cost.timing->shortest_period > *cost.period) {
    notes.push_back(fmt::format(
        "A row for which no mapping meets the period of {:g} ps shows its fastest.", *cost.period));
  }
  if (cost.energy) {
    notes.push_back(
        fmt::format("Energy is in {} an operation, over {}. It leaves out glitches and wires.",
                    cost.energy->unit(), cost.energy->operands));
  }
  if (cost.energy && cost.energy->parts) {
    const Energy::Parts& parts = *cost.energy->parts;
    notes.push_back(fmt::format("The library's supply is {:g} V.{}", parts.volts,
                                parts.has_energy_tables
                                    ? ""
                                    : " It has no internal_power tables, so energy also leaves out "
                                      "what is spent inside the cells."));
  }
  if (cost.fpga) {
    notes.push_back(fmt::format("Counts for {} are before packing and placement.",
                                to_string(cost.fpga->family)));
  }
  return notes;
}

}  // namespace axfp
