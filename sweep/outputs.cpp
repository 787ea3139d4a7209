#include "sweep/outputs.hpp"

#include <fmt/format.h>

#include <array>

#include "measure/error_fields.hpp"
#include "support/earlier_outputs.hpp"
#include "support/files.hpp"
#include "support/json_text.hpp"
#include "support/run_files.hpp"
#include "sweep/csv.hpp"
#include "sweep/paper_table.hpp"
#include "sweep/report_page.hpp"

namespace axfp {
namespace {

namespace json = boost::json;

constexpr std::array fixed_files{"sweep.csv", "sweep.json", "report.html", "table.tex", "table.md"};

std::vector<fs::path> plots_in(const fs::path& folder) {
  std::vector<fs::path> plots;
  std::error_code is_missing;
  for (const auto& entry : fs::directory_iterator{folder / "plots", is_missing}) {
    if (entry.path().extension() == ".svg") plots.push_back(entry.path());
  }
  return plots;
}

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
    fields["histogram"] = histogram_json(row.histogram);
    rows.push_back(std::move(fields));
  }
  const Words notes = sweep.notes + sweep.skipped;
  const auto ties = table.choice.value_or(BudgetChoice{}).ties;
  return {{"schema", "axfp-sweep"},
          {"version", sweep_format_version},
          {"complete", sweep.rows.size() == sweep.planned_rows},
          {"command", sweep.command},
          {"engine", sweep.engine},
          {"notes", json::array(notes.begin(), notes.end())},
          {"budget", sweep.budget.is_set() ? json::value(sweep.budget.describe()) : nullptr},
          {"choice", table.choice ? json::value(table.choice->smallest) : nullptr},
          {"ties", json::array(ties.begin(), ties.end())},
          {"baseline", table.baseline ? json::value(*table.baseline) : nullptr},
          {"rows", std::move(rows)}};
}

void write_sealed(const fs::path& path, const std::string& text) {
  write_file(path, sealed(path, text));
}

}  // namespace

std::vector<fs::path> sweep_files_in(const fs::path& folder) {
  std::vector<fs::path> files = plots_in(folder);
  for (const char* name : fixed_files) files.push_back(folder / name);
  return files;
}

void remove_plot(const fs::path& path) {
  remove_output(path);
  std::error_code has_more;
  if (!fs::is_symlink(path.parent_path(), has_more)) fs::remove(path.parent_path(), has_more);
}

void claim_sweep_files(Sweep sweep, const std::vector<Point>& points, const fs::path& folder) {
  for (const char* name : fixed_files) claim_in_folder(folder / name);
  for (const fs::path& path : plots_in(folder)) {
    if (found_at(path) == Found::verdict) remove_plot(path);
  }
  if (!fs::exists(fs::symlink_status(folder / "plots"))) return;

  for (const Point& point : points) sweep.rows.push_back({point, sweep.rows.size()});
  const SweepTable table{sweep};
  const RowNames names{table};
  for (const Figure& figure : possible_figures(table, names))
    claim_in_folder(folder / "plots" / figure.file);
}

void write_sweep_data(const Sweep& sweep, const fs::path& folder) {
  const SweepTable table{sweep};
  write_file(folder / "sweep.csv", csv_text(table));
  write_file(folder / "sweep.json", json_text(json_of(table)) + '\n');
}

fs::path write_sweep_report(const Sweep& sweep, const fs::path& folder) {
  const SweepTable table{sweep};
  const RowNames names{table};
  const ShownColumns columns = paper_columns(table);
  write_sealed(folder / "table.tex", latex_table(columns, baseline_sentence(table, names)));
  write_sealed(folder / "table.md", markdown_table(columns, baseline_sentence(table, names)));

  const std::vector<Figure> figures = possible_figures(table, names);
  std::vector<DrawnFigure> drawn;
  for (const Figure& figure : figures) {
    std::string svg = figure.draw();
    if (svg.empty()) continue;
    write_sealed(folder / "plots" / figure.file, svg);
    drawn.push_back({&figure, std::move(svg)});
  }
  write_file(folder / "report.html", report_page(table, names, drawn));
  return folder / "report.html";
}

}  // namespace axfp
