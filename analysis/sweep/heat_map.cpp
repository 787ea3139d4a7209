#include "analysis/sweep/heat_map.hpp"

#include <cmath>

#include "axfp/detail/product.hpp"
#include "design/digest.hpp"
#include "design/known_products.hpp"

namespace axfp {
namespace {

std::vector<double> cell_errors(const Core& core, int fraction_bits) {
  // Four points along each side of a cell, each jittered, so that no low bit is always the same.
  constexpr int points = 4;
  const auto significand = [&](int number) {
    constexpr std::uint64_t width = detail::one / heat_map_side / points;
    return (detail::one + number * width + mix(number + 1) % width) &
           ~detail::low_bits(detail::point - fraction_bits);
  };
  const auto value = [](std::uint64_t fixed, int scale) {
    return std::ldexp(static_cast<double>(fixed), scale - detail::point);
  };

  std::vector<double> errors(heat_map_side * heat_map_side);
  for (int row = 0; row < heat_map_side * points; ++row) {
    for (int column = 0; column < heat_map_side * points; ++column) {
      const std::uint64_t a = significand(row);
      const std::uint64_t b = significand(column);
      const detail::Product product = detail::core_product(core, a, b);
      const double error =
          value(product.significand, product.scale) / (value(a, 0) * value(b, 0)) - 1;
      errors[row / points * heat_map_side + column / points] += error / (points * points);
    }
  }
  return errors;
}

}  // namespace

std::vector<double> heat_map(const Design& design) {
  std::vector<double> errors;
  with_known_products(design.core, [&](const Core& core) {
    errors = cell_errors(core, design.unit->core_fraction_bits(design));
  });
  return errors;
}

}  // namespace axfp
