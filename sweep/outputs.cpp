#include "sweep/outputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/json/value.hpp>
#include <cmath>

#include "design/dut.hpp"
#include "measure/error_fields.hpp"
#include "support/embedded.hpp"
#include "support/files.hpp"
#include "support/json_text.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"
#include "sweep/heat_map.hpp"
#include "sweep/row_cost.hpp"

namespace axfp {
namespace {

namespace json = boost::json;

constexpr int sweep_format_version = 1;

json::value when(bool known, json::value value) { return known ? std::move(value) : nullptr; }

/// The CSV's columns, in order.
json::object flat_fields(const Sweep& sweep, const Row& row) {
  const auto& [design, mode] = row.point;
  const std::optional<std::string> algorithm = design.unit->algorithm(design);
  json::object fields{{"unit", design.unit->name},
                      {"format", to_string(design.format)},
                      {"out_format", to_string(design.out_format)},
                      {"algo", when(algorithm.has_value(), json::string{algorithm.value_or("")})},
                      {"core", row.core_name()},
                      {"mant", design.core.mant()},
                      {"round", to_string(mode.rounding)},
                      {"denorm", to_string(mode.denormals)},
                      {"modes", design.fixed_mode ? "fixed" : "live"},
                      {"stages", design.dut ? design.dut->latency : design.stages},
                      {"lanes", design.lanes}};
  if (design.unit->makes_sums) {
    const auto [terms, align, floor, keep] = design.summation;
    fields["terms"] = terms;
    fields["align"] = when(align != 0, align);
    fields["align_floor"] = when(design.summation.has_floor(), floor);
    fields["keep"] = when(keep != 0, keep);
    fields["length"] = when(row.length != 0, row.length);
  }
  add_error_fields(fields, design, row.error.total, row.sampled);
  add_cost_fields(fields, row);
  fields["verified"] = to_string(row.verified);
  fields["population"] = row.population;
  fields["command"] = sweep.command_for(row);
  fields["version"] = sweep_format_version;
  fields["overflow"] = to_string(design.rules.overflow);
  fields["tininess"] = to_string(design.rules.tininess);
  fields["random_bits"] = when(design.random_bits > 0, design.random_bits);
  add_further_cost_fields(fields, row);
  return fields;
}

std::string csv_cell(const json::value& value) {
  if (value.is_null()) return "";
  if (value.is_double()) return fmt::format("{:.10g}", value.get_double());
  if (!value.is_string()) return json_text(value);
  std::string text = printable_utf8(value.get_string());
  // A spreadsheet would run a file's name as a formula.
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
  if (text.find_first_of(",;\"\r\n") == std::string::npos) return text;
  return '"' + boost::replace_all_copy(text, "\"", "\"\"") + '"';
}

std::string csv_text(const Sweep& sweep) {
  std::string header;
  std::string lines;
  for (const Row& row : sweep.rows) {
    header.clear();
    for (const auto& [name, value] : flat_fields(sweep, row)) {
      header.append(name).push_back(',');
      lines += csv_cell(value) + ',';
    }
    header.back() = lines.back() = '\n';
  }
  return header + lines;
}

/// In thousandths of the largest magnitude, which keeps the report small.
json::object heat_of(const Design& design) {
  const std::vector<double> errors = heat_map(design);
  double scale = 0;
  for (const double error : errors) scale = std::max(scale, std::abs(error));
  json::array cells;
  for (const double error : errors)
    cells.emplace_back(scale == 0 ? 0 : std::lround(1000 * error / scale));
  return {{"side", heat_map_side}, {"scale", scale}, {"cells", std::move(cells)}};
}

json::object json_of(const Sweep& sweep, bool for_report) {
  const Row* const choice =
      sweep.budget.is_set() ? smallest_within(sweep.rows, sweep.budget) : nullptr;
  json::array rows;
  for (const Row& row : sweep.rows) {
    json::object fields = flat_fields(sweep, row);
    fields.erase("version");
    if (for_report) fields["left_out"] = row.left_out();
    const Design& design = row.point.design;
    if (row.error.parts.size() > 1) {
      fields["ranges"] = error_by_range(design, coarse_ranges(design, row.error));
      if (for_report) fields["along_x"] = error_by_range(design, row.error.parts);
    }
    if (for_report && row.has_error_figures() && !design.dut) fields["heat"] = heat_of(design);
    rows.push_back(std::move(fields));
  }
  const Words notes = sweep.notes + sweep.skipped;
  return {{"schema", "axfp-sweep"},
          {"version", sweep_format_version},
          {"complete", sweep.rows.size() == sweep.planned_rows},
          {"command", sweep.command},
          {"engine", sweep.engine},
          {"notes", json::array(notes.begin(), notes.end())},
          {"budget", when(sweep.budget.is_set(), json::string{sweep.budget.describe()})},
          {"choice", when(choice != nullptr, choice != nullptr ? choice - sweep.rows.data() : 0)},
          {"rows", std::move(rows)}};
}

}  // namespace

std::string Sweep::command_for(const Row& row) const {
  return fmt::format("axfp sweep {} {}", shell_line(point_words(row.point)),
                     shell_line(shared_words));
}

void write_sweep_data(const Sweep& sweep, const fs::path& folder) {
  write_file(folder / "sweep.csv", csv_text(sweep));
  write_file(folder / "sweep.json", json_text(json_of(sweep, false)) + '\n');
}

fs::path write_sweep_report(const Sweep& sweep, const fs::path& folder) {
  const Sources& parts = embedded_report();
  std::string page = parts.front().text;
  for (const auto& [name, text] : parts) boost::replace_first(page, "/*" + name + "*/", text);
  // With no '<' left in it, no file's name can end the script element that holds the data.
  const std::string data = boost::replace_all_copy(json_text(json_of(sweep, true)), "<", "\\u003c");
  boost::replace_first(page, "/*data*/", data);
  write_file(folder / "report.html", page);
  return folder / "report.html";
}

}  // namespace axfp
