#include "luts/rom_image.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "luts/carry_fraction.hpp"

namespace axfp {

bool fits_carry_rom(const Table& table) {
  const auto products = table.products();
  return std::all_of(products.begin(), products.end(), [&](std::uint32_t product) {
    return to_carry_fraction(product, table.mant()).has_value();
  });
}

std::string rom_image(const Table& table) {
  const bool narrow = fits_carry_rom(table);
  std::string text;
  for (std::uint32_t word : table.products()) {
    if (narrow) {
      const CarryFraction entry = *to_carry_fraction(word, table.mant());
      word = entry.carry << table.mant() | entry.fraction;
    }
    // Verilator 5.006 drops a last word that no newline follows.
    fmt::format_to(std::back_inserter(text), "{:x}\n", word);
  }
  return text;
}

}  // namespace axfp
