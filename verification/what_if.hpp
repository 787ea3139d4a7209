#pragma once

#include <bitset>
#include <cstddef>
#include <optional>

#include "support/text.hpp"
#include "verification/block.hpp"

namespace axfp {

/// Finds the options under which the model would give every case of a vector file.
class WhatIf {
 public:
  /// Crosses off the options under which one of the block's cases fails.
  void try_on(const Block& block);
  void merge(const WhatIf& other) { failed_ |= other.failed_; }

  /// The fewest that are left, for a run that had --nan any or had not.
  std::optional<Words> passing_options(bool has_any_nan) const;

  /// Two NaN policies. The denormal rule, tininess and overflow stay, or take a value.
  static constexpr std::size_t variation_count = 2 * 3 * 3 * 4;

 private:
  std::bitset<variation_count> failed_;
};

}  // namespace axfp
