#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sweep/row.hpp"

namespace axfp {

struct Budget {
  std::optional<double> mred;
  std::optional<double> max_rel;
  std::optional<double> max_ulp;

  bool is_set() const { return mred || max_rel || max_ulp; }
  bool admits(const Row& row) const;
  /// "mred <= 0.03 and max_ulp <= 12".
  std::string describe() const;
};

/// The row of least area within the budget; of least M if some have no area. Ties go to the
/// smaller mred. Null if there is none.
const Row* smallest_within(const std::vector<Row>& rows, const Budget& budget);

}  // namespace axfp
