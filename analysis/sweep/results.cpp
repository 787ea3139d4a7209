#include "analysis/sweep/results.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "analysis/sweep/baseline.hpp"

namespace axfp {
namespace {

/// A row that failed, or that has no clock, lacks some cost fields. This adds them as nulls, in the
/// right order.
void give_all_the_same_keys(std::vector<RowFields>& rows) {
  if (rows.empty()) return;
  RowFields blank;
  const auto add_keys = [&](const RowFields& row) {
    for (const auto& field : row) blank.emplace(field.key(), nullptr);
  };
  add_keys(*std::ranges::max_element(rows, {}, &RowFields::size));
  std::ranges::for_each(rows, add_keys);
  for (RowFields& row : rows) {
    for (const auto& [key, value] : std::exchange(row, blank)) row[key] = value;
  }
}

}  // namespace

std::string Sweep::command_for(const Row& row) const {
  return fmt::format("axfp sweep {} {}", shell_line(point_words(row.point)),
                     shell_line(shared_words));
}

SweepTable::SweepTable(const Sweep& source) : sweep{source} {
  for (const Row& row : sweep.rows) {
    if (row.number == sweep.baseline) baseline = rows.size();
    rows.push_back(row_fields(row, sweep.command_for(row)));
  }
  give_all_the_same_keys(rows);
  const RowFields baseline_fields = baseline ? rows[*baseline] : RowFields{};
  for (std::size_t k = 0; k < rows.size(); ++k) {
    if (sweep.baseline) add_savings(rows[k], baseline_fields, k == baseline);
    for (const UserColumn& column : sweep.user_columns) {
      boost::json::value& cell = rows[k][column.name];
      const auto found = column.values.find(sweep.rows[k].number);
      if (found != column.values.end())
        std::visit([&](const auto& value) { cell = value; }, found->second);
    }
  }
  if (sweep.budget.is_set()) choice = smallest_within(rows, sweep.budget);
}

bool SweepTable::varies(std::string_view key) const {
  const std::string first = text_in(rows.front(), key);
  return std::ranges::any_of(rows, [&](const auto& row) { return text_in(row, key) != first; });
}

std::string SweepTable::first_text(std::string_view key) const {
  for (const RowFields& row : rows) {
    if (std::string text = text_in(row, key); !text.empty()) return text;
  }
  return "";
}

}  // namespace axfp
