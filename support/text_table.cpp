#include "support/text_table.hpp"

#include <fmt/format.h>
#include <boost/algorithm/string/trim.hpp>

#include <algorithm>

namespace axfp {

std::string text_table(const std::vector<TextColumn>& columns,
                       const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::string> lines(1 + rows.size());
  for (std::size_t column = 0; column < columns.size(); ++column) {
    std::size_t width = 0;
    for (const auto& cells : rows) width = std::max(width, cells[column].size());
    if (width == 0) continue;
    width = std::max(width, columns[column].heading.size());
    for (std::size_t line = 0; line < lines.size(); ++line) {
      const std::string& cell = line == 0 ? columns[column].heading : rows[line - 1][column];
      lines[line] += columns[column].align == TextColumn::Align::left
                         ? fmt::format("{:<{}}  ", cell, width)
                         : fmt::format("{:>{}}  ", cell, width);
    }
  }
  std::string text;
  for (const std::string& line : lines) text += boost::trim_right_copy(line) + '\n';
  return text;
}

}  // namespace axfp
