// Chooses, for each part of a space that a GPU counts through, between the whole netlist and a
// smaller one without the gates that the part's constant bits decide. Those bits are either the
// mode and the space's fixed bits, or the head, which is the first operand's sign and exponent.
//
// A smaller netlist must first be compiled. So it is chosen once the work that it could have saved
// so far outweighs that, which never costs more than twice the best choice.
#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "design/bit_slices.hpp"
#include "logic/compile/constant_folder.hpp"

namespace axfp {

class Specialiser {
 public:
  struct Piece {
    Range range;
    /// It lives as long as the Specialiser, and equal netlists have the same address.
    const logic::Netlist* netlist;
  };

  Specialiser(logic::Netlist whole, const SliceLayout& layout)
      : whole_{std::move(whole)}, layout_{layout} {}

  const logic::Netlist& whole() const { return whole_; }

  /// Pieces that cover the range in order. They meet only at multiples of 2^least_binade_bits.
  std::vector<Piece> divide(const Stimulus& stimulus, Range range);

  static constexpr int least_binade_bits = 23;

 private:
  /// A netlist, and how many evaluations of a gate it could have saved.
  using Candidates = std::map<logic::Netlist, double>;
  using Candidate = Candidates::value_type;

  Candidate* candidate_for(logic::Netlist netlist);
  Candidate* for_mode(const Stimulus& stimulus);
  void fold_heads(int fraction_bits);
  bool pays(const Candidate& candidate) const;

  logic::Netlist whole_;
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
