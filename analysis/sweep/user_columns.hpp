// --column: reads figures that the user brings for the rows, such as a network's accuracy with each
// design.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "analysis/sweep/row_finder.hpp"

namespace axfp {

/// Which end of an axis a designer wants.
enum class Better : std::uint8_t { unknown, lower, higher };

struct UserColumnSettings {
  /// CSV files. Each has some of sweep.csv's design columns, which identify a row, and new columns.
  std::vector<std::filesystem::path> files;
  /// Names of columns.
  Words higher_is_better;
  Words lower_is_better;
};

struct UserColumn {
  using Value = std::variant<double, std::string>;

  std::string name;
  Better better = Better::unknown;
  /// Keyed by the point's index in the grid.
  std::map<std::size_t, Value> values;

  bool has_numbers() const;
};

struct UserColumns {
  std::vector<UserColumn> columns;
  /// What was left out, and why.
  Words notes;
};

/// Throws InputError, with the file, the line and the cause.
UserColumns read_user_columns(const UserColumnSettings& settings, const RowFinder& finder);

}  // namespace axfp
