// A row's cost: measuring it, and writing its columns and notes.
#pragma once

#include <boost/json/object.hpp>

#include "analysis/sweep/row.hpp"

namespace axfp {

/// For --keep-netlists: "mul-bf16-mitchell-7", and a hash of all else that tells rows apart.
std::string kept_folder_name(const Row& row);

/// The cost of the row's whole unit. Empty if the cache lacks it and there is no Yosys.
std::optional<Cost> unit_cost(const Row& row, const RowSettings& settings, const Context& context);
/// Adds that, and the cost of its core.
void add_costs(Row& row, const RowSettings& settings, const Context& context);

/// Adds the columns for area and delay.
void add_cost_fields(boost::json::object& fields, const Row& row);
/// Adds the spreads of area and delay, and the costs that options ask for, such as energy. These
/// columns come last, so that the others keep their places.
void add_further_cost_fields(boost::json::object& fields, const Row& row);

Words cost_notes(const Row& row, const RowSettings& settings);

}  // namespace axfp
