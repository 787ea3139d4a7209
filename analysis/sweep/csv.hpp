// Comma-separated values, as spreadsheets read and write them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace axfp {

struct CsvRecord {
  /// The line on which the record starts, counted from 1.
  std::size_t line = 0;
  std::vector<std::string> cells;
};

/// Cells lose their quotes, the blanks around them, and what csv_cell() puts before a formula.
/// Records with nothing in them are left out.
std::vector<CsvRecord> csv_records(std::string_view text, char delimiter);

/// The text as a cell, quoted if need be. Text that a spreadsheet would run as a formula gets a
/// leading apostrophe.
std::string csv_cell(std::string_view text);

/// Parses a number as a spreadsheet writes it: 0.912, 0,912, 9.12E-01 or 91.2%.
std::optional<double> spreadsheet_number(std::string_view cell);

}  // namespace axfp
