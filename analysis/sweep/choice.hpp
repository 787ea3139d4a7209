// --max-mred, --max-rel and --max-ulp: picks the smallest design within a budget of error.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "analysis/sweep/row_fields.hpp"

namespace axfp {

struct Budget {
  std::optional<double> mred;
  std::optional<double> max_rel;
  std::optional<double> max_ulp;

  bool is_set() const { return mred || max_rel || max_ulp; }
  bool admits(const RowFields& row) const;
  /// "mred <= 0.03 and max_ulp <= 12".
  std::string describe() const;
};

/// The chosen row, by its index.
struct BudgetChoice {
  std::size_t smallest = 0;
  /// The other rows within the budget whose area is within the spread of that row's.
  std::vector<std::size_t> ties;
};

/// The row of least area within the budget, or of least M if some rows have no area. A tie goes to
/// the smaller mred. Empty if no row is within the budget.
std::optional<BudgetChoice> smallest_within(const std::vector<RowFields>& rows,
                                            const Budget& budget);

}  // namespace axfp
