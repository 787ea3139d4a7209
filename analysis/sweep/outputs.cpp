#include "analysis/sweep/outputs.hpp"

#include <fmt/format.h>

#include <array>

#include "analysis/error/error_fields.hpp"
#include "analysis/sweep/caveats.hpp"
#include "analysis/sweep/csv.hpp"
#include "analysis/sweep/paper_table.hpp"
#include "analysis/sweep/report_page.hpp"
#include "support/earlier_outputs.hpp"
#include "support/files.hpp"
#include "support/json_text.hpp"
#include "support/run_files.hpp"
#include "support/version.hpp"

namespace axfp {
namespace {

namespace json = boost::json;

constexpr std::array fixed_files{"sweep.csv", "sweep.json", "report.html", "table.tex", "table.md"};

std::string csv_text(const SweepTable& table) {
  std::vector<Words> lines(1 + table.rows.size());
  for (const auto& field : table.rows.front()) {
    lines.front().push_back(csv_cell(field.key()));
    for (std::size_t k = 0; k < table.rows.size(); ++k) {
      const std::string text = text_in(table.rows[k], field.key());
      lines[k + 1].push_back(number_in(table.rows[k], field.key()) ? text : csv_cell(text));
    }
  }
  std::string text;
  for (const Words& cells : lines) text += fmt::format("{}\n", fmt::join(cells, ","));
  return text;
}

json::value histogram_json(const ErrorHistogram& histogram) {
  if (histogram.bin_count == 0) return nullptr;
  const auto counts = histogram.counts();
  return json::object{{"from", histogram.from},
                      {"width", histogram.width},
                      {"counts", json::array(counts.begin(), counts.end())},
                      {"drawn", histogram.drawn},
                      {"of", histogram.population}};
}

json::value text_or_null(const std::string& text) {
  return text.empty() ? json::value() : json::value(text);
}

json::object json_of(const SweepTable& table) {
  const Sweep& sweep = table.sweep;
  json::array rows;
  for (std::size_t k = 0; k < table.rows.size(); ++k) {
    const Row& row = sweep.rows[k];
    RowFields fields = table.rows[k];
    fields.stable_erase("version");
    if (row.error.parts.size() > 1) {
      const Design& design = row.point.design;
      fields["ranges"] = error_by_range(design, coarse_ranges(design, row.error));
    }
    if (row.verified == Verified::yes) {
      json::array& items = fields["unchecked"].emplace_array();
      for (const Unchecked& item : row.unchecked)
        items.push_back({{"kind", item.kind}, {"text", item.text}});
    }
    fields["fault"] = text_or_null(row.fault);
    fields["histogram"] = histogram_json(row.histogram);
    rows.push_back(std::move(fields));
  }
  const Words notes = sweep.notes + sweep.skipped;
  const auto ties = table.choice.value_or(BudgetChoice{}).ties;
  return {{"schema", "axfp-sweep"},
          {"version", sweep_format_version},
          {"axfp", program_version()},
          {"complete", sweep.fault.empty() && sweep.rows.size() == sweep.planned_rows},
          {"fault", text_or_null(sweep.fault)},
          {"command", sweep.command},
          {"engine", sweep.engine},
          {"notes", json::array(notes.begin(), notes.end())},
          {"budget", sweep.budget.is_set() ? json::value(sweep.budget.describe()) : nullptr},
          {"choice", table.choice ? json::value(table.choice->smallest) : nullptr},
          {"ties", json::array(ties.begin(), ties.end())},
          {"baseline", table.baseline ? json::value(*table.baseline) : nullptr},
          {"rows", std::move(rows)}};
}

/// A table or a plot carries its own seal, so that it is known even when it is copied alone.
SourceFile sealed_file(const std::string& name, const std::string& text) {
  return {name, sealed(name, text)};
}

}  // namespace

OutputFolder open_sweep_folder(const fs::path& folder, const Context& context) {
  OutputFolder out{folder, "sweep", may_replace_users_files(), context};
  for (const char* name : fixed_files) out.look_for(name);
  std::error_code is_missing;
  for (const auto& entry : fs::directory_iterator{folder / "plots", is_missing}) {
    if (is_sealed(entry.path())) out.look_for("plots" / entry.path().filename());
  }
  return out;
}

void claim_sweep_files(OutputFolder& folder) {
  for (const char* name : fixed_files) folder.claim(name);
}

void claim_sweep_plots(Sweep sweep, const std::vector<Point>& points, OutputFolder& folder) {
  if (!fs::exists(fs::symlink_status(folder.path() / "plots"))) return;
  for (const Point& point : points) sweep.rows.push_back({point, sweep.rows.size()});
  const SweepTable table{sweep};
  const RowNames names{table};
  for (const Figure& figure : possible_figures(table, names)) folder.claim("plots/" + figure.file);
}

void write_sweep_data(const Sweep& sweep, OutputFolder& folder) {
  const SweepTable table{sweep};
  folder.write({{"sweep.csv", csv_text(table)}, {"sweep.json", json_text(json_of(table)) + '\n'}});
}

void write_failed_sweep(const Sweep& sweep, OutputFolder& folder) {
  folder.claim("sweep.json");
  folder.write({{"sweep.json", json_text(json_of(SweepTable{sweep})) + '\n'}});
  folder.remove_stale();
}

fs::path write_sweep_report(const Sweep& sweep, OutputFolder& folder) {
  const SweepTable table{sweep};
  const RowNames names{table};
  const ShownColumns columns = paper_columns(table);
  Words notes = table_caveats(table, names);
  if (table.baseline) notes.insert(notes.begin(), baseline_sentence(table, names));
  Sources files{sealed_file("table.tex", latex_table(columns, notes)),
                sealed_file("table.md", markdown_table(columns, notes))};

  const std::vector<Figure> figures = possible_figures(table, names);
  std::vector<DrawnFigure> drawn;
  for (const Figure& figure : figures) {
    std::string svg = figure.draw();
    if (svg.empty()) continue;
    files.push_back(sealed_file("plots/" + figure.file, svg));
    drawn.push_back({&figure, std::move(svg)});
  }
  files.push_back({"report.html", report_page(table, names, drawn)});
  folder.write(files);
  return folder.path() / "report.html";
}

}  // namespace axfp
