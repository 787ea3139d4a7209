#pragma once

#include <string>
#include <vector>

#include "analysis/sweep/results.hpp"

namespace axfp {

/// Short names that say only what sets a row apart from the others.
struct RowNames {
  explicit RowNames(const SweepTable& table);

  /// What a line in a plot follows: mant, unless only some other number varies.
  std::string line_key = "mant";
  /// For each row, all but that number: "mitchell fp16".
  std::vector<std::string> families;
  /// "mitchell fp16 M=7".
  std::vector<std::string> full;
};

/// "M" for mant, and any other key as it is.
inline std::string heading_of(const std::string& key) { return key == "mant" ? "M" : key; }

/// Whether its core has an M, as that of convert, of cosh's `cr` or of a DUT does not.
inline bool has_mant(const Row& row) {
  const Design& design = row.point.design;
  return design.unit->takes_core(design) && !design.dut;
}

}  // namespace axfp
