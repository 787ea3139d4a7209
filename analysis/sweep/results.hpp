#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "analysis/sweep/choice.hpp"
#include "analysis/sweep/own_columns.hpp"
#include "analysis/sweep/row_fields.hpp"

namespace axfp {

struct Sweep {
  std::string command;
  /// What follows a row's own options in the command that reproduces it.
  std::vector<std::string> shared_words;
  std::string engine;
  Budget budget;
  /// The number of its row.
  std::optional<std::size_t> baseline;
  std::vector<OwnColumn> own_columns;
  std::vector<std::string> notes;
  /// Why combinations were left out.
  std::vector<std::string> skipped;
  std::vector<Row> rows;
  /// More than there are rows while the sweep is under way.
  std::size_t planned_rows = 0;
  /// A fault in the user's RTL or core that ended the sweep before it had rows.
  std::string fault;

  std::string command_for(const Row& row) const;
};

/// A sweep's rows side by side: their fields, with savings and the user's own columns, and what
/// follows from comparing them.
struct SweepTable {
  explicit SweepTable(const Sweep& source);

  bool varies(std::string_view key) const;
  /// The first value of a field that is not empty.
  std::string first_text(std::string_view key) const;

  const Sweep& sweep;
  std::vector<RowFields> rows;
  /// A place in `rows`.
  std::optional<std::size_t> baseline;
  /// Nothing without a budget, or if no row meets it.
  std::optional<BudgetChoice> choice;
};

}  // namespace axfp
