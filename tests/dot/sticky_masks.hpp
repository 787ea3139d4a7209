// Finds the faults in a sticky bit that some operations would expose.
#pragma once

#include <bit>
#include <map>
#include <set>
#include <string>

#include "design/design.hpp"
#include "design/units/dot.hpp"

namespace axfp::test {

/// A mask hides one bit from the rounder. It can change a result only if that is the lowest bit
/// that is set, so trying that one bit of each operation tries every mask.
class StickyMasks {
 public:
  explicit StickyMasks(const Design& design) : unit_{dot_product_of(design)} {}

  void try_on(OperationSpan operations) {
    for (std::size_t row = 0; row < operations.size(); ++row)
      try_on(terms_of_row(unit_, operations, row), operations.modes[row]);
  }

  /// Masks at every depth from 1 to this one changed a result. A depth counts from the guard bit.
  /// `kind` is one of these, and then " by c" or " by a product" for where the bit came from:
  ///   "tie", "directed"   masked in the sum, which is rounded to nearest, or in another direction
  ///   "subnormal tie", "subnormal directed"   the same in a subnormal sum
  ///   "any"      any of those four
  ///   "borrow"   masked in a term that is subtracted
  ///   "cut"      masked where --align cuts it off, which changes the flags; counted from that cut
  int unbroken_depth(const std::string& kind) {
    int depth = 0;
    while (exposed_[kind].contains(depth + 1)) ++depth;
    return depth;
  }

 private:
  static int lowest_bit(const detail::Term& term) {
    return term.exponent + std::countr_zero(term.integer);
  }

  /// Nothing unless one term reaches lower than all the others.
  static detail::Term* lowest_term(detail::Terms& terms) {
    detail::Term* lowest = nullptr;
    bool is_alone = false;
    for (detail::Term& term : std::span{terms.all.data(), terms.count}) {
      if (term.kind != detail::Kind::finite) continue;
      if (lowest != nullptr && lowest_bit(term) > lowest_bit(*lowest)) continue;
      is_alone = lowest == nullptr || lowest_bit(term) < lowest_bit(*lowest);
      lowest = &term;
    }
    return is_alone ? lowest : nullptr;
  }

  void try_on(detail::Terms terms, Mode mode) {
    detail::Term* const term = lowest_term(terms);
    if (term == nullptr) return;
    const Summation& summation = unit_.summation();
    const detail::Sum sum = detail::sum_of(summation, terms, mode);
    if (sum.value.kind != detail::Kind::finite) return;

    const Format kept = summation.kept_format(unit_.out_format());
    const int guard = std::max(sum.value.exponent, kept.min_exponent()) - kept.fraction_bits - 1;
    const int cut = detail::top_place(terms, summation.align_floor) - summation.align;
    const int bit = lowest_bit(*term);
    const bool is_cut = summation.align != 0 && bit < cut;
    if (!is_cut && bit >= guard) return;

    const Result right = detail::round_sum(unit_, sum, mode);
    const auto is_exposed_with = [&](std::uint64_t integer) {
      term->integer = integer;
      const detail::Sum masked = detail::sum_of(summation, terms, mode);
      const Result wrong = detail::round_sum(unit_, masked, mode);
      // A zero in place of the whole sum could differ in its sign alone, which is no rounding.
      return masked.value.kind != detail::Kind::zero &&
             (is_cut ? wrong.flags != right.flags : wrong.bits != right.bits);
    };
    const auto count = [&](const std::string& kind) {
      const char* const source = term == &terms.all[terms.count - 1] ? " by c" : " by a product";
      exposed_[kind + source].insert((is_cut ? cut : guard) - bit);
    };
    const std::uint64_t whole = term->integer;
    const std::uint64_t one = std::uint64_t{1} << (bit - term->exponent);
    if (is_cut) {
      if (is_exposed_with(whole - one)) count("cut");
      return;
    }
    // In a term that is subtracted, masking the bit is not the same as masking it in the sum.
    const bool is_subtracted = term->sign != sum.value.sign;
    if (is_subtracted && is_exposed_with(whole - one)) count("borrow");
    if (!is_exposed_with(is_subtracted ? whole + one : whole - one)) return;
    const std::string kind = mode.rounding == Rounding::nearest ? "tie" : "directed";
    count(sum.value.exponent < kept.min_exponent() ? "subnormal " + kind : kind);
    count("any");
  }

  DotProduct unit_;
  std::map<std::string, std::set<int>> exposed_;
};

}  // namespace axfp::test
