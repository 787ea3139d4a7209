#include "luts/generate.hpp"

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

}  // namespace axfp
