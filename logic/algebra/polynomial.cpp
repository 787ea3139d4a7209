#include "logic/algebra/polynomial.hpp"

#include <algorithm>
#include <array>

namespace axfp::logic {
namespace {

void multiply_by(Polynomial::Monomial& monomial, std::uint32_t node) {
  const auto place = std::ranges::lower_bound(monomial, node);
  if (place == monomial.end() || *place != node) monomial.insert(place, node);
}

/// Entry k is the coefficient of the product of those leaves whose bits are set in k.
std::array<int, 8> coefficients_of(unsigned table) {
  std::array<int, 8> coefficients{};
  for (unsigned row = 0; row < 8; ++row) coefficients[row] = static_cast<int>(table >> row & 1);
  for (unsigned leaf = 1; leaf < 8; leaf *= 2) {
    for (unsigned row = 0; row < 8; ++row) {
      if ((row & leaf) != 0) coefficients[row] -= coefficients[row ^ leaf];
    }
  }
  return coefficients;
}

}  // namespace

Polynomial::Polynomial(std::size_t node_count, std::size_t modulus_bits)
    : mask_{(Coefficient{1} << modulus_bits) - 1}, monomials_with_(node_count) {}

void Polynomial::add_term(const Monomial& monomial, Coefficient coefficient) {
  if ((coefficient & mask_) == 0) return;
  const auto [term, is_new] = terms_.try_emplace(monomial, 0);
  term->second = (term->second + coefficient) & mask_;
  if (term->second == 0) terms_.erase(term);
  if (!is_new) return;
  for (const std::uint32_t node : monomial) monomials_with_[node].push_back(monomial);
}

void Polynomial::add_product(Coefficient coefficient, Literal x, Literal y) {
  // A literal is its node v, or 1 - v. Node 0 is the constant 0, and drops out.
  const auto for_each_term = [](Literal literal, const auto& use) {
    if (is_inverted(literal)) use(0U, 1);
    if (!is_constant(literal)) use(node_of(literal), is_inverted(literal) ? -1 : 1);
  };
  for_each_term(x, [&](std::uint32_t first, int first_sign) {
    for_each_term(y, [&](std::uint32_t second, int second_sign) {
      Monomial monomial;
      for (const std::uint32_t node : {first, second}) {
        if (node != 0) multiply_by(monomial, node);
      }
      add_term(monomial, first_sign == second_sign ? coefficient : -coefficient);
    });
  });
}

void Polynomial::add(const Terms& more) {
  for (const auto& [monomial, coefficient] : more) add_term(monomial, coefficient);
}

Polynomial::Terms Polynomial::substitution(std::span<const std::uint32_t> gates,
                                           const Cells& cells) {
  const Cut::Leaves& leaves = cells.cell_of(gates.front()).leaves;
  Terms change;
  for (const std::uint32_t gate : gates) {
    std::erase_if(monomials_with_[gate],
                  [&](const Monomial& old) { return !terms_.contains(old); });
    for (const Monomial& old : monomials_with_[gate]) {
      const Coefficient coefficient = terms_.at(old);
      if (!change.try_emplace(old, -coefficient).second) continue;
      Monomial rest;
      unsigned table = 0xFF;
      for (const std::uint32_t node : old) {
        if (std::ranges::count(gates, node) > 0) {
          table &= cells.cell_of(node).table;
        } else {
          rest.push_back(node);
        }
      }
      const std::array<int, 8> factors = coefficients_of(table);
      for (unsigned subset = 0; subset < 1U << leaves.size(); ++subset) {
        if (factors[subset] == 0) continue;
        Monomial monomial = rest;
        for (std::size_t k = 0; k < leaves.size(); ++k) {
          if ((subset >> k & 1) != 0) multiply_by(monomial, leaves[k]);
        }
        change[monomial] += coefficient * static_cast<Coefficient>(factors[subset]);
      }
    }
  }
  return change;
}

std::int64_t Polynomial::growth_by(const Terms& more) const {
  std::int64_t growth = 0;
  for (const auto& [monomial, coefficient] : more) {
    const auto old = terms_.find(monomial);
    const Coefficient before = old == terms_.end() ? 0 : old->second;
    growth += (((before + coefficient) & mask_) != 0 ? 1 : 0) - (before != 0 ? 1 : 0);
  }
  return growth;
}

}  // namespace axfp::logic
