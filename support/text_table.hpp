// Lays a table out as aligned plain text.
#pragma once

#include <string>
#include <vector>

namespace axfp {

struct TextColumn {
  enum class Align : bool { left, right };
  std::string heading;
  Align align = Align::right;
};

/// Rows under their headings, for a terminal. A column with nothing in it is left out.
std::string text_table(const std::vector<TextColumn>& columns,
                       const std::vector<std::vector<std::string>>& rows);

}  // namespace axfp
