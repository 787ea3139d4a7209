#include "luts/table_error.hpp"

#include <cmath>

#include "luts/relative_errors.hpp"

namespace axfp {

TableError measure_error(const Table& table) {
  const std::uint32_t w = 1U << table.mant();
  TableError error;
  RelativeErrors sums;
  for (std::uint32_t i = 0; i < w; ++i) {
    for (std::uint32_t j = 0; j < w; ++j) {
      const double exact = (w + i) * (w + j);
      const double relative = (table.product(i, j) - exact) / exact;
      error.commutes = error.commutes && table.product(i, j) == table.product(j, i);
      if (std::abs(relative) > sums.max_rel) {
        error.worst_i = i;
        error.worst_j = j;
      }
      sums.add(relative, relative == 0);
    }
  }
  error.bias = sums.bias();
  error.mred = sums.mred();
  error.max_rel = sums.max_rel;
  error.exact_entries = sums.measured - sums.misrounded;
  return error;
}

}  // namespace axfp
