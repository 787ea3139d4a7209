// Pairs of signals that can't take all four values, such as two carries that are never both set.
//
// A designer may join such carries with an OR, or drop one that is always 0. The polynomial then
// has a product of two signals that is really linear, and it would explode before that cancelled.
// Simulation suggests such a pair, and SAT proves it.
#pragma once

#include <map>
#include <optional>

#include "logic/algebra/polynomial.hpp"
#include "logic/sat.hpp"
#include "logic/signatures.hpp"

namespace axfp::logic {

class Exclusions {
 public:
  /// The graph must outlive this.
  explicit Exclusions(const Graph& graph)
      : signatures_{Signatures::on_random_inputs(graph)}, solver_{graph} {}

  /// The same function of the graph's inputs, with no such pair left in a term. Nothing if that
  /// takes more steps than are left, which it counts down.
  std::optional<Polynomial::Terms> simplified(const Polynomial::Terms& terms,
                                              std::int64_t& steps_left);

 private:
  using Pair = std::pair<std::uint32_t, std::uint32_t>;
  static constexpr int none = -1;

  /// The values x + 2 y that the two nodes never have, or `none`.
  int excluded_values(Pair nodes);

  Signatures signatures_;
  Solver solver_;
  std::int64_t questions_ = 0;
  std::map<Pair, int> known_;
};

}  // namespace axfp::logic
