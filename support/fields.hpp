// The columns of a line of text, as people and spreadsheets write it.
#pragma once

#include <string_view>
#include <vector>

namespace axfp {

using Fields = std::vector<std::string_view>;

/// Splits at blanks, commas and semicolons, up to a comment. Throws InputError for an empty column.
void split_fields(std::string_view line, Fields& fields);

}  // namespace axfp
