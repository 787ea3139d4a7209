// Which rows above an operand file's data are its header, and which of its columns hold operands.
#pragma once

#include <string>
#include <vector>

#include "analysis/error/operands/cells.hpp"
#include "analysis/error/operands/other_columns.hpp"
#include "support/text.hpp"

namespace axfp::operands {

/// Whether a row ahead of the data is a title or names the columns. `next` has no cells at the end.
bool is_header(const TextRow& row, const TextRow& next);

/// What all the cells of one column have in common.
struct ColumnTraits {
  std::uint64_t count = 0;
  bool are_quoted = true;
  /// Each starts with a letter and is no number, and some cell could be no word of a memory's dump.
  bool are_names = true;
  bool has_plain_name = false;
  bool are_whole_numbers = true;
  /// Some cell has a decimal point or a decimal comma.
  bool has_fraction = false;
  /// Of the cells as decimals, and as hex words.
  ColumnTrend trend;
  ColumnTrend hex_trend;

  void add(const Cell& cell);
  bool counts_rows() const;
  bool are_labels() const { return are_names && has_plain_name; }
};

struct ColumnChoice {
  /// The columns with operands. Of a pair, a's comes first.
  std::vector<std::size_t> columns;
  /// What was left out, and why.
  Words notices;
};

/// `headers` are the rows above the data, comments included. Throws InputError where row numbers or
/// other figures could be taken for operands.
ColumnChoice choose_columns(const std::vector<TextRow>& headers, const TextRow& first_row,
                            const std::vector<ColumnTraits>& traits);

}  // namespace axfp::operands
