// Measures a table's error against the exact products of its significands.
#pragma once

#include <cstdint>

#include "axfp/table.hpp"

namespace axfp {

/// A table's relative error against (1 + i / W)(1 + j / W), over all of its entries.
struct TableError {
  double bias = 0;
  double mred = 0;
  double max_rel = 0;
  /// The first entry that reaches max_rel.
  std::uint32_t worst_i = 0;
  std::uint32_t worst_j = 0;
  std::uint64_t exact_entries = 0;
  bool commutes = true;
};

TableError measure_error(const Table& table);

}  // namespace axfp
