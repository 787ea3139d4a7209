// sweep.csv, sweep.json and report.html. docs/sweeps.md lists the columns.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sweep/choice.hpp"
#include "sweep/row.hpp"

namespace axfp {

struct Sweep {
  std::string command;
  /// What follows a row's own options in the command that reproduces it.
  std::vector<std::string> shared_words;
  std::string engine;
  Budget budget;
  std::vector<std::string> notes;
  /// Why combinations were left out.
  std::vector<std::string> skipped;
  std::vector<Row> rows;
  /// More than there are rows while the sweep is under way.
  std::size_t planned_rows = 0;

  std::string command_for(const Row& row) const;
};

/// The CSV and the JSON file.
void write_sweep_data(const Sweep& sweep, const std::filesystem::path& folder);

/// Returns the report's path.
std::filesystem::path write_sweep_report(const Sweep& sweep, const std::filesystem::path& folder);

}  // namespace axfp
