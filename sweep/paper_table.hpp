#pragma once

#include <string>

#include "sweep/shown_columns.hpp"

namespace axfp {

/// A tabular for booktabs, to \input. Any `note` is a comment above it.
std::string latex_table(const ShownColumns& columns, const std::string& note);

/// As GitHub reads it. Any `note` is a paragraph below it.
std::string markdown_table(const ShownColumns& columns, const std::string& note);

}  // namespace axfp
