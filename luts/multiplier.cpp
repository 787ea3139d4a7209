#include "luts/multiplier.hpp"

#include <utility>

#include "luts/pair_set.hpp"
#include "support/error.hpp"

namespace axfp {
namespace {

class StoredMultiplier : public IntegerMultiplier {
 public:
  StoredMultiplier(MultiplierShape shape, std::vector<std::uint32_t> entries)
      : IntegerMultiplier{shape}, entries_{std::move(entries)} {}

  void multiply(std::span<const std::uint32_t> x, std::span<const std::uint32_t> y,
                std::span<std::uint64_t> products) const override {
    const MultiplierShape widths = shape();
    for (std::size_t k = 0; k < products.size(); ++k)
      products[k] = widths.extended(entries_[x[k] << widths.y_bits | y[k]], widths.product_bits());
  }

 private:
  std::vector<std::uint32_t> entries_;
};

class TransposedMultiplier : public IntegerMultiplier {
 public:
  explicit TransposedMultiplier(SharedMultiplier inner)
      : IntegerMultiplier{inner->shape().transposed()}, inner_{std::move(inner)} {}

  void multiply(std::span<const std::uint32_t> x, std::span<const std::uint32_t> y,
                std::span<std::uint64_t> products) const override {
    inner_->multiply(y, x, products);
  }

 private:
  SharedMultiplier inner_;
};

class SignificandMultiplier : public IntegerMultiplier {
 public:
  SignificandMultiplier(SharedMultiplier inner, std::string who)
      : IntegerMultiplier{{inner->shape().significand_bits(), inner->shape().significand_bits()}},
        inner_{std::move(inner)},
        who_{std::move(who)} {}

  void multiply(std::span<const std::uint32_t> x, std::span<const std::uint32_t> y,
                std::span<std::uint64_t> products) const override {
    const MultiplierShape inner = inner_->shape();
    const int x_places = std::max(inner.y_bits - inner.x_bits, 0);
    const int y_places = std::max(inner.x_bits - inner.y_bits, 0);
    std::vector<std::uint32_t> narrowed;
    if (x_places + y_places > 0) {
      for (const std::uint32_t operand : x_places > 0 ? x : y)
        narrowed.push_back(operand >> (x_places + y_places));
    }
    const std::span<const std::uint32_t> inner_x = x_places > 0 ? narrowed : x;
    const std::span<const std::uint32_t> inner_y = y_places > 0 ? narrowed : y;
    inner_->multiply(inner_x, inner_y, products);

    const int bits = shape().x_bits;
    const int kept = 2 * bits - x_places - y_places;
    const std::uint64_t largest = low_ones(kept);
    for (std::size_t k = 0; k < products.size(); ++k) {
      if (products[k] > largest && (x[k] & y[k]) >> (bits - 1) != 0) {
        throw ProductOutOfRange{
            "{} gives {} for ({}, {}), but a unit needs a product from 0 to 2^{} - 1",
            who_,
            static_cast<std::int64_t>(products[k]),
            inner_x[k],
            inner_y[k],
            kept};
      }
      products[k] = (products[k] & largest) << (x_places + y_places);
    }
  }

 private:
  SharedMultiplier inner_;
  std::string who_;
};

}  // namespace

std::string to_string(MultiplierShape shape) {
  return fmt::format("{} x {}{}", shape.x_bits, shape.y_bits, shape.is_signed ? " signed" : "");
}

void require_core_shape(MultiplierShape shape, const std::string& who) {
  if (std::min(shape.x_bits, shape.y_bits) >= MultiplierShape::min_bits &&
      std::max(shape.x_bits, shape.y_bits) <= MultiplierShape::max_bits &&
      shape.significand_bits() >= MultiplierShape::min_bits)
    return;
  throw InputError{"{} is {}, but a core's operands have {} to {} bits{}",
                   who,
                   to_string(shape),
                   MultiplierShape::min_bits,
                   MultiplierShape::max_bits,
                   shape.is_signed ? ", and one of a signed core's has 3 or more" : ""};
}

SharedMultiplier stored_multiplier(MultiplierShape shape, std::vector<std::uint32_t> entries) {
  return std::make_shared<StoredMultiplier>(shape, std::move(entries));
}

std::vector<std::uint32_t> entries_of(const IntegerMultiplier& multiplier) {
  const PairSet pairs = PairSet::whole(multiplier.shape(), Pairs::all);
  const std::uint64_t mask = low_ones(multiplier.shape().product_bits());
  std::vector<std::uint32_t> entries;
  entries.reserve(pairs.size());
  for_each_batch(multiplier, pairs, [&](const ProductBatch& batch) {
    for (const std::uint64_t product : batch.products)
      entries.push_back(static_cast<std::uint32_t>(product & mask));
  });
  return entries;
}

SharedMultiplier transposed(SharedMultiplier multiplier) {
  return std::make_shared<TransposedMultiplier>(std::move(multiplier));
}

SharedMultiplier on_significands(SharedMultiplier multiplier, std::string who) {
  return std::make_shared<SignificandMultiplier>(std::move(multiplier), std::move(who));
}

}  // namespace axfp
