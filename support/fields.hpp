// The columns of lines of text, as people and spreadsheets write them.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace axfp {

using Fields = std::vector<std::string_view>;

/// Splits at blanks, tabs, commas and semicolons, up to a comment. The fields point into `line`.
/// Throws InputError for an empty column between commas, semicolons or quotes.
void split_fields(std::string_view line, Fields& fields);

/// What lies between field k and the one before it, or else the line's start.
std::string_view gap_before(std::string_view line, const Fields& fields, std::size_t k);

/// Several tabs in a row either align columns or enclose an empty cell. This tells which, by the
/// header and by the number of columns, and refuses a row that could be either.
class TabbedColumns {
 public:
  /// Any row of names above the values.
  void take_header(std::string_view line);

  /// Those of the header, or 0 if it has no tab.
  std::size_t named() const { return named_; }

  /// Throws InputError if an empty cell may have moved some of the fields to the left.
  void require_no_empty_cell(std::string_view line, const Fields& fields,
                             std::size_t most_columns) const;

 private:
  std::size_t named_ = 0;
  std::size_t header_indent_ = 0;
};

}  // namespace axfp
