#include "luts/generate.hpp"

#include <bit>
#include <utility>

#include "axfp/detail/product.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {

Table tabulate(const Core& core) {
  const int mant = core.mant();
  require_mant_fits(TableKind::approxtrain_32bit, mant);
  const std::uint32_t w = 1U << mant;
  const auto significand = [&](std::uint64_t kept) { return (w + kept) << (detail::point - mant); };
  std::vector<std::uint32_t> products;
  std::size_t too_large = 0;
  for (std::uint32_t i = 0; i < w; ++i) {
    for (std::uint32_t j = 0; j < w; ++j) {
      const detail::Product p = detail::core_product(core, significand(i), significand(j));
      products.push_back(
          static_cast<std::uint32_t>(p.significand >> (detail::point - 2 * mant - p.scale)));
      too_large += products.back() >= 4 * w * w ? 1 : 0;
    }
  }
  if (too_large > 0) {
    throw InputError{
        "no table can hold {} at M = {} exactly: {} of its {} products reach 4. Use it as --core "
        "{}",
        to_string(core.kind()),
        mant,
        with_commas(too_large),
        with_commas(products.size()),
        to_string(core.kind())};
  }
  return {mant, std::move(products)};
}

TableFile as_file(Table table, TableKind kind) {
  require_mant_fits(kind, table.mant());
  std::vector<std::uint16_t> integer_products;
  if (kind == TableKind::tfapprox) {
    integer_products.resize(std::size_t{256} * 256);
    for (unsigned x = 1; x < 256; ++x) {
      for (unsigned y = 1; y < 256; ++y) {
        const int x_places = std::countl_zero(static_cast<std::uint8_t>(x));
        const int y_places = std::countl_zero(static_cast<std::uint8_t>(y));
        const std::uint32_t product = table.product(x << x_places & 127, y << y_places & 127);
        integer_products[x * 256 + y] =
            static_cast<std::uint16_t>(product >> (x_places + y_places));
      }
    }
  }
  return {kind, std::move(table), std::move(integer_products)};
}

}  // namespace axfp
