// A sweep's main columns as a table for a paper or a README. `notes` are printed below it.
#pragma once

#include <string>

#include "analysis/sweep/shown_columns.hpp"

namespace axfp {

/// A LaTeX tabular that needs booktabs, to be read with \input.
std::string latex_table(const ShownColumns& columns, const Words& notes);

/// A table in GitHub's Markdown.
std::string markdown_table(const ShownColumns& columns, const Words& notes);

}  // namespace axfp
