#include "luts/integer_core.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace axfp {

OperandPair IntegerCore::pair_at(std::size_t number) const {
  const std::uint64_t mask = (1U << bits) - 1;
  // Multiples of the golden ratio spread evenly, and their two top fields vary apart.
  const std::uint64_t both =
      is_whole() ? number : number / 2 * 0x9E3779B97F4A7C15 >> (64 - 2 * bits);
  const auto x = static_cast<std::uint16_t>(both >> bits);
  const auto y = static_cast<std::uint16_t>(both & mask);
  return is_whole() || number % 2 == 0 ? OperandPair{x, y} : OperandPair{y, x};
}

IntegerCore IntegerCore::transposed() const {
  IntegerCore other = *this;
  for (std::size_t number = 0; number < products.size(); ++number) {
    const auto [x, y] = pair_at(number);
    other.products[number] = products[is_whole() ? std::size_t{y} << bits | x : number ^ 1];
  }
  return other;
}

Table IntegerCore::quarter() const {
  const std::size_t half = std::size_t{1} << (bits - 1);
  std::vector<std::uint32_t> entries;
  for (std::size_t x = half; x < 2 * half; ++x) {
    const std::uint32_t* row = &products[x << bits | half];
    entries.insert(entries.end(), row, row + half);
  }
  return {bits - 1, std::move(entries)};
}

bool IntegerCore::looks_signed() const {
  const auto with_sign = [](std::int64_t value, int width) {
    return value - (value >> (width - 1) << width);
  };
  double as_unsigned = 0;
  double as_signed = 0;
  for (std::size_t number = 0; number < products.size(); ++number) {
    const auto [x, y] = pair_at(number);
    as_unsigned += std::abs(std::int64_t{products[number]} - std::int64_t{x} * y);
    as_signed +=
        std::abs(with_sign(products[number], 2 * bits) - with_sign(x, bits) * with_sign(y, bits));
  }
  // A core that gives little more than zero is nearer too, but not by this much.
  return as_signed < as_unsigned / 8;
}

Table transposed(const Table& table) {
  const IntegerCore square{table.mant(), {table.products().begin(), table.products().end()}};
  return {table.mant(), square.transposed().products};
}

IntegerError measure_error(const IntegerCore& core, Pairs pairs) {
  IntegerError error;
  std::uint64_t non_zero = 0;
  for (std::size_t number = 0; number < core.products.size(); ++number) {
    const auto [x, y] = core.pair_at(number);
    if (pairs == Pairs::top_quarter && (x & y) >> (core.bits - 1) == 0) continue;
    const double exact = static_cast<double>(x) * y;
    const double distance = std::abs(core.products[number] - exact);
    ++error.pairs;
    error.mean_absolute += distance;
    error.worst = std::max(error.worst, static_cast<std::uint64_t>(distance));
    error.mean_square += distance * distance;
    error.probability += distance > 0 ? 1 : 0;
    if (exact == 0) continue;
    ++non_zero;
    error.mean_relative += distance / exact;
    error.worst_relative = std::max(error.worst_relative, distance / exact);
  }
  for (double* mean : {&error.mean_absolute, &error.mean_square, &error.probability}) {
    *mean /= static_cast<double>(error.pairs);
  }
  error.mean_relative /= static_cast<double>(non_zero);
  return error;
}

}  // namespace axfp
