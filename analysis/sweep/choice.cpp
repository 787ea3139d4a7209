#include "analysis/sweep/choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/sweep/cost_figure.hpp"

namespace axfp {

bool Budget::admits(const RowFields& row) const {
  const auto within = [&](const char* key, std::optional<double> limit) {
    const auto figure = number_in(row, key);
    return figure && (!limit || *figure <= *limit);
  };
  return within("mred", mred) && within("max_rel", max_rel) && within("max_ulp", max_ulp);
}

std::string Budget::describe() const {
  std::vector<std::string> limits;
  for (const auto& [name, limit] :
       {std::pair{"mred", mred}, {"max_rel", max_rel}, {"max_ulp", max_ulp}}) {
    if (limit) limits.push_back(fmt::format("{} <= {}", name, *limit));
  }
  return fmt::format("{}", fmt::join(limits, " and "));
}

std::optional<BudgetChoice> smallest_within(const std::vector<RowFields>& rows,
                                            const Budget& budget) {
  std::vector<std::size_t> admitted;
  for (std::size_t k = 0; k < rows.size(); ++k) {
    if (budget.admits(rows[k])) admitted.push_back(k);
  }
  if (admitted.empty()) return std::nullopt;
  const auto area = [&](std::size_t k) { return cost_in(rows[k], "area"); };
  const bool by_area =
      std::ranges::all_of(admitted, [&](std::size_t k) { return area(k).has_value(); });
  BudgetChoice choice{std::ranges::min(admitted, {}, [&](std::size_t k) {
    return std::pair{by_area ? area(k)->value : *number_in(rows[k], "mant"),
                     *number_in(rows[k], "mred")};
  })};
  for (const std::size_t k : admitted) {
    if (by_area && k != choice.smallest && area(choice.smallest)->ties_with(*area(k)))
      choice.ties.push_back(k);
  }
  return choice;
}

}  // namespace axfp
