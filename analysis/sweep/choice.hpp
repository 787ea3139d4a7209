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

/// Places among the rows.
struct BudgetChoice {
  std::size_t smallest = 0;
  /// The others within the budget whose area can't be told from that one's.
  std::vector<std::size_t> ties;
};

/// The row of least area within the budget; of least M if some have no area. Of equal ones, that
/// with the smaller mred.
std::optional<BudgetChoice> smallest_within(const std::vector<RowFields>& rows,
                                            const Budget& budget);

}  // namespace axfp
