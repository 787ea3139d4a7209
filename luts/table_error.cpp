#include "luts/table_error.hpp"

#include <cmath>

namespace axfp {

TableError measure_error(const Table& table) {
  const std::uint32_t w = 1U << table.mant();
  TableError error;
  for (std::uint32_t i = 0; i < w; ++i) {
    for (std::uint32_t j = 0; j < w; ++j) {
      const double exact = (w + i) * (w + j);
      const double relative = (table.product(i, j) - exact) / exact;
      error.bias += relative;
      error.mred += std::abs(relative);
      error.exact_entries += relative == 0 ? 1 : 0;
      error.commutes = error.commutes && table.product(i, j) == table.product(j, i);
      if (std::abs(relative) > error.max_rel) {
        error.max_rel = std::abs(relative);
        error.worst_i = i;
        error.worst_j = j;
      }
    }
  }
  error.bias /= w * w;
  error.mred /= w * w;
  return error;
}

}  // namespace axfp
