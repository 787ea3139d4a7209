#include "luts/open_tables.hpp"

#include <bit>
#include <cmath>
#include <cstdio>
#include <sstream>

#include "luts/carry_fraction.hpp"
#include "luts/npy.hpp"
#include "luts/rom_image.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

constexpr int readmemh_version = 1;

/// The RTL's Core parameter.
constexpr int carry_rom = 6;
constexpr int product_rom = 7;

std::string_view after_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

}  // namespace

std::string to_readmemh(const Table& table) {
  return fmt::format("// axfp-table {} Mant={} Core={}\n{}", readmemh_version, table.mant(),
                     fits_carry_rom(table) ? carry_rom : product_rom, rom_image(table));
}

bool is_readmemh(std::string_view bytes) {
  return after_byte_order_mark(bytes).starts_with("// axfp-table ");
}

Table parse_readmemh(std::string_view text) {
  std::istringstream lines{std::string{after_byte_order_mark(text)}};
  std::string line;
  std::getline(lines, line);
  int version = 0;
  int mant = 0;
  int core = 0;
  std::sscanf(line.c_str(), "// axfp-table %4d Mant=%4d Core=%4d", &version, &mant, &core);
  if (version != readmemh_version || mant < 1 || mant > Table::max_mant ||
      (core != carry_rom && core != product_rom)) {
    throw InputError{"its first line must be like '// axfp-table {} Mant=7 Core=6', not '{}'",
                     readmemh_version, excerpt(line)};
  }
  const int word_bits = core == carry_rom ? mant + 1 : 2 * mant + 2;
  std::vector<std::uint32_t> products;
  for (std::size_t number = 2; std::getline(lines, line); ++number) {
    std::istringstream words{line.substr(0, line.find("//"))};
    for (std::string word; words >> word;) {
      const auto value = parse_digits(word, 16);
      if (!value || *value >> word_bits != 0) {
        throw InputError{"line {}: '{}' is no hex word of {} bits", number, excerpt(word),
                         word_bits};
      }
      const auto bits = static_cast<std::uint32_t>(*value);
      products.push_back(
          core == carry_rom ? to_product({bits >> mant, bits & ((1U << mant) - 1)}, mant) : bits);
    }
  }
  return {mant, std::move(products)};
}

std::string to_npy(const Table& table) {
  std::vector<float> values;
  for (const std::uint32_t product : table.products()) {
    values.push_back(std::ldexp(static_cast<float>(product), -2 * table.mant()));
  }
  const std::size_t side = std::size_t{1} << table.mant();
  return matrix_npy("<f4", bytes_of<float>(values), side, side);
}

Table parse_npy_table(std::string_view bytes) {
  const NumberTable array = parse_npy(bytes);
  if (array.shape.size() != 2 || array.shape[0] != array.shape[1] ||
      !std::has_single_bit(array.shape[0])) {
    throw InputError{"a table's array has the shape (2^M, 2^M)"};
  }
  const int mant = std::countr_zero(array.shape[0]);
  std::vector<std::uint32_t> products;
  for (const double value : array.values) {
    const double product = std::ldexp(value, 2 * mant);
    if (!(value >= 0 && value < 4) || product != std::floor(product) || mant > Table::max_mant) {
      throw InputError{
          "entry {} is {}, but a table has multiples of 4^-M in [0, 4), with M up to {}{}",
          products.size(), value, Table::max_mant,
          value == std::floor(value) ? ". Save integer products with an integer dtype" : ""};
    }
    products.push_back(static_cast<std::uint32_t>(product));
  }
  return {mant, std::move(products)};
}

}  // namespace axfp
