#include "design/units/convert_coverage.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "design/operand_patterns.hpp"
#include "design/rounding_bins.hpp"

namespace axfp {
namespace {

/// A bin depends only on whether the kept bits are all ones, on the last of them, on the next bit
/// and on whether any follows. These fractions have every such shape around a cut above `low` bits.
std::set<std::uint64_t> fractions_around(int low) {
  const std::uint64_t last = std::uint64_t{1} << low;
  std::set<std::uint64_t> fractions;
  for (const int head : {0, 1, -1, -2, -3}) {
    for (const std::uint64_t tail :
         {std::uint64_t{0}, last / 2, last / 2 - 1, last / 2 + last / 4, last / 4, last - 1})
      fractions.insert(head * last | (tail & (last - 1)));
  }
  return fractions;
}

/// Both signs of each binade, with those shapes at the result's last place, and one place further.
/// That is where Round cuts to decide whether a value just below the normal range is tiny.
std::vector<std::uint64_t> operands_of_every_shape(Format in, Format out) {
  std::vector<std::uint64_t> operands;
  operands.reserve(patterns::corner_count);
  for (int number = 0; number < patterns::corner_count; ++number)
    operands.push_back(patterns::corner(in, number));
  for (int exponent = in.min_exponent() - in.fraction_bits; exponent <= in.max_exponent();
       ++exponent) {
    const int cut =
        in.fraction_bits - out.fraction_bits + std::max(out.min_exponent() - exponent, 0);
    std::set<std::uint64_t> fractions = fractions_around(std::clamp(cut, 0, in.fraction_bits + 1));
    if (exponent == out.min_exponent() - 1)
      fractions.merge(fractions_around(std::clamp(cut - 1, 0, in.fraction_bits)));
    for (const std::uint64_t fraction : fractions) {
      for (const bool sign : {false, true})
        operands.push_back(patterns::with_exponent(in, sign, exponent, fraction));
    }
  }
  return operands;
}

}  // namespace

OperationBin convert_bin(const Design& design, Mode mode, std::uint64_t x, std::uint64_t random) {
  OperationBin bin = bin_of_unrounded(design, mode, detail::read(design.format, mode, x),
                                      {random, design.random_bits});
  bin.a = class_of(design.format, x);
  return bin;
}

ReachableBins reachable_convert_bins(const Design& design) {
  const int index_bits = design.format.width() + design.random_bits;
  if (index_bits <= 16)
    return {bins_of_first(design, Source::all, std::uint64_t{1} << index_bits), "every input"};

  // A larger random operand never gives a smaller result, so its two ends reach what any does.
  const std::set<std::uint64_t> ends{0, detail::low_bits(design.random_bits)};
  std::set<OperationBin> bins = bins_of_first(design, Source::corners, design.unit->corner_count);
  const std::vector<std::uint64_t> operands =
      operands_of_every_shape(design.format, design.out_format);
  for (const Mode mode : binned_modes(design)) {
    for (const std::uint64_t x : operands) {
      for (const std::uint64_t random : ends) bins.insert(convert_bin(design, mode, x, random));
    }
  }
  return {bins, "every shape of operand, at every exponent"};
}

}  // namespace axfp
