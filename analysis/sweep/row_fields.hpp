// A row as named fields. Every table, plot and file is made from these.
#pragma once

#include <boost/json/object.hpp>
#include <boost/json/value.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "analysis/sweep/row.hpp"

namespace axfp {

using RowFields = boost::json::object;

inline constexpr int sweep_format_version = 1;

/// What tells one point from another, which is known before anything is measured.
RowFields design_fields(const Point& point);

/// The design, its error and its cost, in the order of sweep.csv's columns.
RowFields row_fields(const Row& row, const std::string& command);

/// Whether some sweep, of whatever unit and with whatever options, has a field of this name.
bool is_sweep_field(std::string_view key);

/// Empty if the field is absent, null or text.
std::optional<double> number_in(const RowFields& fields, std::string_view key);
/// Empty if the field is absent or null. A number has ten digits.
std::string text_in(const RowFields& fields, std::string_view key);

}  // namespace axfp
