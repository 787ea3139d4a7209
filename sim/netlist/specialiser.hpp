#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "design/bit_slices.hpp"
#include "sim/netlist/folding.hpp"

namespace axfp {

/// Chooses, for each part of a space, between a whole netlist and a smaller one without the gates
/// that the part's constant bits decide: either the mode and the space's fixed bits, or the head,
/// which is the first operand's sign and exponent.
///
/// A smaller one must first be compiled. So it is chosen once the work that it could have saved so
/// far outweighs that, which never costs more than twice the best choice.
class Specialiser {
 public:
  struct Piece {
    Range range;
    /// It lives as long as the Specialiser, and equal netlists have the same address.
    const Netlist* netlist;
  };

  Specialiser(Netlist whole, const SliceLayout& layout)
      : whole_{std::move(whole)}, layout_{layout} {}

  const Netlist& whole() const { return whole_; }

  /// Pieces that cover the range in order. They meet only at multiples of 2^least_binade_bits.
  std::vector<Piece> divide(const Stimulus& stimulus, Range range);

  static constexpr int least_binade_bits = 23;

 private:
  /// A netlist, and how many evaluations of a gate it could have saved.
  using Candidates = std::map<Netlist, double>;
  using Candidate = Candidates::value_type;

  Candidate* candidate_for(Netlist netlist);
  Candidate* for_mode(const Stimulus& stimulus);
  void fold_heads(int fraction_bits);
  bool pays(const Candidate& candidate) const;

  Netlist whole_;
  SliceLayout layout_;
  Candidates candidates_;
  /// By the mode's index and the space's fixed bits.
  std::map<std::pair<int, std::uint64_t>, Candidate*> by_mode_;
  /// Null where a head decides few gates.
  std::vector<Candidate*> by_head_;
  /// One for all the heads that decide about half of the gates, as cosh's small exponents do.
  Candidate* halved_ = nullptr;
};

}  // namespace axfp
