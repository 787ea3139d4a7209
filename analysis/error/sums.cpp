#include "analysis/error/sums.hpp"

#include <optional>
#include <vector>

#include "design/hardware.hpp"
#include "design/units/dot_error.hpp"
#include "sim/engines/class_tally.hpp"

namespace axfp {
namespace {

struct Chain {
  TrueSum truth;
  /// The latest result, and the flags of all so far.
  Result result;
  bool is_ignored = false;
};

/// Makes `operations` the step of each chain that starts at product number `first`.
void fill_step(const Design& design, const Population& population, Range range, std::uint64_t first,
               std::vector<Chain>& chains, Operations& operations) {
  const int terms = summation_of(design).terms;
  for (std::size_t row = 0; row < chains.size(); ++row) {
    for (int k = 0; k < terms; ++k) {
      const bool is_filler = first + k >= population.length;
      const std::uint64_t index = (range.first + row) * population.length + first + k;
      const std::uint64_t a = operations.column(k)[row] = is_filler ? 0 : population.own(index, 0);
      const std::uint64_t b = operations.column(terms + k)[row] =
          is_filler ? 0 : population.own(index, 1);
      chains[row].truth.add_product(a, b);
    }
    operations.column(2 * terms)[row] = chains[row].result.bits;
  }
}

}  // namespace

std::vector<ErrorTally> measure_each_sum(Engine& engine, const Design& design,
                                         const Population& population, Range range) {
  const Mode mode = population.stimulus.modes.pick(0);
  std::vector<Chain> chains(range.count, {{design.format, design.out_format}, {}});
  std::vector<Result> results(range.count);
  Operations operations{population.stimulus.columns, range.count};
  std::ranges::fill(operations.modes(), mode);
  std::optional<Classifier> classifier;
  if (design.hardware->needs_classifier) classifier.emplace(design);

  for (std::uint64_t first = 0; first < population.length; first += summation_of(design).terms) {
    fill_step(design, population, range, first, chains, operations);
    engine.evaluate(operations, results);
    if (classifier) classifier->classify(operations);
    for (std::size_t row = 0; row < chains.size(); ++row) {
      Chain& chain = chains[row];
      chain.result.bits = results[row].bits;
      if (!classifier) {
        chain.result.flags |= results[row].flags;
        continue;
      }
      // A DUT's own flags must not decide what is measured: they may be missing, or wrong.
      if ((classifier->classes(row) & class_bit(OperationClass::overflow)) != 0)
        chain.result.flags |= flag::overflow;
      chain.is_ignored = chain.is_ignored || classifier->is_ignored(row);
    }
  }

  std::vector<ErrorTally> tallies(chains.size());
  for (std::size_t row = 0; row < chains.size(); ++row) {
    if (chains[row].is_ignored) {
      ++tallies[row].ignored;
    } else {
      chains[row].truth.count(chains[row].result, mode, range.first + row, tallies[row]);
    }
  }
  return tallies;
}

ErrorTally measure_sums(Engine& engine, const Design& design, const Population& population,
                        Range range) {
  ErrorTally total;
  for (const ErrorTally& tally : measure_each_sum(engine, design, population, range))
    total.merge(tally);
  return total;
}

}  // namespace axfp
