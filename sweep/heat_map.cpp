#include "sweep/heat_map.hpp"

#include <cmath>

#include "axfp/detail/product.hpp"

namespace axfp {

std::vector<double> heat_map(const Design& design) {
  const int fraction_bits =
      design.unit == Unit::cosh ? fp32.fraction_bits : design.format.fraction_bits;
  const auto significand = [&](int cell) {
    // A third of the way into the cell, so that the low bits are neither all clear nor all set.
    const std::uint64_t width = detail::one / heat_map_side;
    return (detail::one + cell * width + width / 3) &
           ~detail::low_bits(detail::point - fraction_bits);
  };
  const auto value = [](std::uint64_t fixed, int scale) {
    return std::ldexp(static_cast<double>(fixed), scale - detail::point);
  };

  std::vector<double> errors;
  for (int row = 0; row < heat_map_side; ++row) {
    for (int column = 0; column < heat_map_side; ++column) {
      const std::uint64_t a = significand(row);
      const std::uint64_t b = significand(column);
      const detail::Product product = detail::core_product(design.core, a, b);
      errors.push_back(value(product.significand, product.scale) / (value(a, 0) * value(b, 0)) - 1);
    }
  }
  return errors;
}

}  // namespace axfp
