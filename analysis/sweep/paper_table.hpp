// A sweep's main columns as a table for a paper or a README. `notes` are printed below it.
#pragma once

#include <string>

#include "analysis/sweep/shown_columns.hpp"

namespace axfp {

/// A tabular for booktabs, to \input.
std::string latex_table(const ShownColumns& columns, const Words& notes);

/// As GitHub reads it.
std::string markdown_table(const ShownColumns& columns, const Words& notes);

}  // namespace axfp
