#include "luts/integer_core.hpp"

#include <bit>
#include <utility>

namespace axfp {

Table IntegerCore::quarter() const {
  const std::size_t half = std::size_t{1} << (bits - 1);
  std::vector<std::uint32_t> entries;
  for (std::size_t x = half; x < 2 * half; ++x) {
    const std::uint32_t* row = &products[x << bits | half];
    entries.insert(entries.end(), row, row + half);
  }
  return {bits - 1, std::move(entries)};
}

IntegerCore integer_core_of(const IntegerMultiplier& multiplier) {
  IntegerCore core{multiplier.shape().x_bits};
  if (core.is_whole()) core.products = entries_of(multiplier);
  return core;
}

SharedMultiplier multiplier_of(const Table& table) {
  const int bits = table.mant() + 1;
  const std::uint32_t top = 1U << table.mant();
  std::vector<std::uint32_t> entries(std::size_t{1} << 2 * bits);
  for (std::uint32_t x = 1; x < 2 * top; ++x) {
    for (std::uint32_t y = 1; y < 2 * top; ++y) {
      const int x_places = bits - static_cast<int>(std::bit_width(x));
      const int y_places = bits - static_cast<int>(std::bit_width(y));
      entries[x << bits | y] =
          table.product((x << x_places) - top, (y << y_places) - top) >> (x_places + y_places);
    }
  }
  return stored_multiplier({bits, bits}, std::move(entries));
}

Table transposed(const Table& table) {
  const std::uint32_t side = 1U << table.mant();
  std::vector<std::uint32_t> entries;
  for (std::uint32_t i = 0; i < side; ++i) {
    for (std::uint32_t j = 0; j < side; ++j) entries.push_back(table.product(j, i));
  }
  return {table.mant(), std::move(entries)};
}

}  // namespace axfp
