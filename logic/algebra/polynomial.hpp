// A polynomial in a graph's nodes, which are 0 or 1, with whole coefficients modulo a power of two.
// No variable needs a power, so a function has just one such polynomial.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "logic/algebra/cells.hpp"

namespace axfp::logic {

class Polynomial {
 public:
  __extension__ using Coefficient = unsigned __int128;
  /// Nodes, in rising order.
  using Monomial = std::vector<std::uint32_t>;
  using Terms = boost::unordered_flat_map<Monomial, Coefficient>;

  /// It starts as 0. The modulus has fewer than 128 bits.
  Polynomial(std::size_t node_count, std::size_t modulus_bits);

  const Terms& terms() const { return terms_; }

  /// Adds coefficient * x * y.
  void add_product(Coefficient coefficient, Literal x, Literal y = high);
  void add(const Terms& more);

  /// The terms whose addition replaces these gates by their cells' functions. All those cells must
  /// have the same leaves.
  Terms substitution(std::span<const std::uint32_t> gates, const Cells& cells);
  /// How many more terms it would have after that addition, which may be fewer than none.
  std::int64_t growth_by(const Terms& more) const;

 private:
  void add_term(const Monomial& monomial, Coefficient coefficient);

  Coefficient mask_;
  Terms terms_;
  /// For each node, the monomials that have it. Some may have cancelled since, or be there twice.
  std::vector<std::vector<Monomial>> monomials_with_;
};

}  // namespace axfp::logic
