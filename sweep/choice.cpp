#include "sweep/choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace axfp {

bool Budget::admits(const Row& row) const {
  const auto within = [](double figure, std::optional<double> limit) {
    return !limit || figure <= *limit;
  };
  const ErrorTally& error = row.error.total;
  return row.has_error_figures() && within(error.mred(), mred) && within(error.max_rel, max_rel) &&
         within(error.max_ulp, max_ulp);
}

std::string Budget::describe() const {
  std::vector<std::string> limits;
  for (const auto& [name, limit] :
       {std::pair{"mred", mred}, {"max_rel", max_rel}, {"max_ulp", max_ulp}}) {
    if (limit) limits.push_back(fmt::format("{} <= {}", name, *limit));
  }
  return fmt::format("{}", fmt::join(limits, " and "));
}

const Row* smallest_within(const std::vector<Row>& rows, const Budget& budget) {
  std::vector<const Row*> admitted;
  for (const Row& row : rows) {
    if (budget.admits(row)) admitted.push_back(&row);
  }
  if (admitted.empty()) return nullptr;
  const bool by_area =
      std::all_of(admitted.begin(), admitted.end(), [](const Row* row) { return row->cost; });
  const auto size = [&](const Row* row) {
    return std::pair{by_area ? row->comparable_area() : row->point.design.core.mant(),
                     row->error.total.mred()};
  };
  return *std::min_element(admitted.begin(), admitted.end(),
                           [&](const Row* x, const Row* y) { return size(x) < size(y); });
}

}  // namespace axfp
