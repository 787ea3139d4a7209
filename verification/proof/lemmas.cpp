#include "verification/proof/lemmas.hpp"

#include "logic/words.hpp"

namespace axfp::proof {
namespace {

using namespace logic;

constexpr std::size_t exact_low_bits = 3;

Normalised normalised_word(Graph& gates, const Bits& word) {
  return normalise(gates, word, word.back() == high ? 0 : word.size() - 1);
}

Integer trailing_zeros(Graph& gates, const Bits& word) {
  return {gates, normalised_word(gates, {word.rbegin(), word.rend()}).places};
}

/// For factors that are not 0.
Literal leading_one_holds(Graph& gates, const Bits& x, const Bits& y, const Bits& product) {
  const Integer of_x{gates, normalised_word(gates, x).places};
  const Integer of_factors = of_x + Integer{gates, normalised_word(gates, y).places};
  const Normalised aligned = normalised_word(gates, product);
  const Integer of_product{gates, aligned.places};
  // The square of the largest factor is all ones but the last, then as many zeros, and then a one.
  const Bits most = joined(joined({high}, Bits(x.size(), low)), Bits(x.size() - 1, high));
  const Literal is_in_range = is_at_least(gates, most, aligned.word, false);
  const Literal has_carried = gates.and_of(of_product.equals(of_factors), is_in_range);
  return gates.or_of(has_carried, of_product.equals(of_factors + 1));
}

/// For factors that are not 0.
Literal both_ends_hold(Graph& gates, const Bits& x, const Bits& y, const Bits& product) {
  const Integer of_x = trailing_zeros(gates, x);
  const Integer of_factors = of_x + trailing_zeros(gates, y);
  Bits facts{of_factors.equals(trailing_zeros(gates, product))};
  const Bits lowest = multiply(gates, resized(x, exact_low_bits), resized(y, exact_low_bits));
  facts.push_back(equals(gates, resized(product, exact_low_bits), lowest));

  // Normalised, each factor times the least and the largest other one bounds the product.
  const std::size_t n = x.size();
  const std::array factors{normalised_word(gates, x), normalised_word(gates, y)};
  const Integer places = Integer{gates, factors[0].places} + Integer{gates, factors[1].places};
  const Bits aligned = shift_left(gates, product, places.word());
  for (const int k : {0, 1}) {
    const Bits& own = factors[k].word;
    const Bits least = resized(joined(Bits(n - 1, low), own), 2 * n);
    const Bits most = add(gates, joined(Bits(n, low), own), inverted(resized(own, 2 * n)), high);
    const Literal other_has_fraction = reduce_or(gates, resized(factors[1 - k].word, n - 1));
    facts.insert(facts.end(), {is_at_least(gates, aligned, least, false),
                               is_at_least(gates, resized(most, 2 * n), aligned, false),
                               gates.xor_of(other_has_fraction, equals(gates, aligned, least))});
  }
  return reduce_and(gates, facts);
}

}  // namespace

Literal lemmas_hold(Graph& gates, const CoreDefinition& core, ProductModel level, const Bits& x,
                    const Bits& y, const Bits& product) {
  if (!core.is_exact) {
    const Literal is_large_enough = is_at_least(gates, product, core.least_product);
    const Bits most = constant_word(core.most_product, product.size());
    return gates.and_of(is_large_enough, is_at_least(gates, most, product, false));
  }
  Literal holds = leading_one_holds(gates, x, y, product);
  if (level == ProductModel::both_ends)
    holds = gates.and_of(holds, both_ends_hold(gates, x, y, product));
  const Literal x_has_bits = reduce_or(gates, x);
  const Literal factors_have_bits = gates.and_of(x_has_bits, reduce_or(gates, y));
  const Literal product_has_bits = reduce_or(gates, product);
  return gates.mux(factors_have_bits, gates.and_of(product_has_bits, holds),
                   inverse(product_has_bits));
}

}  // namespace axfp::proof
