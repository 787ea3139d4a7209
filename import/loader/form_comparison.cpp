#include "import/loader/form_comparison.hpp"

#include <algorithm>

namespace axfp {
namespace {

FormComparison compare_on(const IntegerMultiplier& one, const IntegerMultiplier& other,
                          Pairs which) {
  constexpr std::uint64_t sample_size = 1 << 20;
  constexpr std::size_t most_listed = 4096;
  const MultiplierShape shape = one.shape();
  const PairSet pairs = PairSet::whole_or_varied(shape, which, 1 << max_stored_bits, sample_size);
  const int widest = std::max(shape.x_bits, shape.y_bits);

  FormComparison result{pairs.size(), pairs.is_sample()};
  std::vector<std::uint64_t> others;
  for_each_batch(one, pairs, [&](const ProductBatch& batch) {
    others.resize(batch.products.size());
    other.multiply(batch.x, batch.y, others);
    for (std::size_t k = 0; k < others.size(); ++k) {
      if (others[k] == batch.products[k]) continue;
      ++result.different;
      if (which == Pairs::used && result.met.size() < most_listed) {
        result.met.push_back(
            {batch.x[k] << (widest - shape.x_bits), batch.y[k] << (widest - shape.y_bits)});
      }
    }
  });
  return result;
}

}  // namespace

FormComparison compare_forms(const IntegerMultiplier& one, const IntegerMultiplier& other,
                             Pairs defined) {
  FormComparison result = compare_on(one, other, defined);
  if (defined == Pairs::used || (result.different == 0 && !result.is_sample)) return result;
  FormComparison used = compare_on(one, other, Pairs::used);
  if (result.different == 0 && used.different > 0) return used;
  result.met = std::move(used.met);
  return result;
}

}  // namespace axfp
