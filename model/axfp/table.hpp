// A core that is given as a table of all its products.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace axfp {

/// A core given entry by entry. With W = 2^M, entry number i * W + j holds P * W^2, which is
/// what an (M + 1)-bit integer multiplier returns for (W + i, W + j). P is below 4 and may be 0.
class Table {
 public:
  static constexpr int max_mant = 11;

  /// Throws std::invalid_argument unless there are 4^mant entries, each below 4^(mant + 1).
  Table(int mant, std::vector<std::uint32_t> products)
      : mant_{mant}, products_{std::move(products)} {
    if (mant < 1 || mant > max_mant) {
      throw std::invalid_argument{"a table's M is 1 to 11, not " + std::to_string(mant)};
    }
    const std::size_t size = std::size_t{1} << 2 * mant;
    if (products_.size() != size) {
      throw std::invalid_argument{"a table with M = " + std::to_string(mant) + " has " +
                                  std::to_string(size) + " entries, not " +
                                  std::to_string(products_.size())};
    }
    for (const std::uint32_t product : products_) {
      if (product >= 4 * size) throw std::invalid_argument{"a table's products must be below 4"};
    }
  }

  int mant() const { return mant_; }
  std::span<const std::uint32_t> products() const { return products_; }
  std::uint32_t product(std::uint64_t i, std::uint64_t j) const {
    return products_[i << mant_ | j];
  }

  friend bool operator==(const Table&, const Table&) = default;

 private:
  int mant_;
  std::vector<std::uint32_t> products_;
};

}  // namespace axfp
