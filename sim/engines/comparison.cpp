#include "sim/engines/comparison.hpp"

#include <algorithm>
#include <utility>

#include "design/dut.hpp"

namespace axfp {
namespace {

void list(const IndexedMismatch& miss, std::vector<IndexedMismatch>& lowest) {
  const auto precedes = [](const IndexedMismatch& x, const IndexedMismatch& y) {
    return std::pair{x.index, mode_index(x.operation.mode)} <
           std::pair{y.index, mode_index(y.operation.mode)};
  };
  if (lowest.size() == Comparison::max_listed) {
    if (!precedes(miss, lowest.back())) return;
    lowest.pop_back();
  }
  lowest.insert(std::upper_bound(lowest.begin(), lowest.end(), miss, precedes), miss);
}

}  // namespace

void Comparison::add_next(const Stimulus& stimulus, std::uint64_t index) {
  ++mismatches;
  if (lowest.size() < max_listed) lowest.push_back({index, operation_at(stimulus, index)});
}

void Comparison::merge(const Comparison& other) {
  mismatches += other.mismatches;
  digest += other.digest;
  by_class.merge(other.by_class);
  for (const IndexedMismatch& miss : other.lowest) list(miss, lowest);
}

Comparer::Comparer(const Design& design) : Comparer{design, match_rule(design)} {}

Comparer::Comparer(const Design& design, MatchRule rule) : rule_{rule} {
  if (design.dut) classifier_.emplace(design);
}

void Comparer::add(const Stimulus& stimulus, const Batch& wanted, std::span<const Result> found,
                   Comparison& comparison) {
  const auto matches = [&](Result x, Result y) {
    return x == y || rule_.matches(stimulus.out_format, x, y);
  };
  if (rule_.ignored == 0 && std::equal(found.begin(), found.end(), wanted.results.begin(), matches))
    return;

  if (classifier_) classifier_->classify(wanted.operations);
  for (std::size_t row = 0; row < found.size(); ++row) {
    if (classifier_ && classifier_->is_ignored(row)) {
      ++comparison.by_class.ignored;
    } else if (!matches(found[row], wanted.results[row])) {
      comparison.add_next(stimulus, wanted.first + row);
      if (classifier_)
        classifier_->count(row, found[row], wanted.results[row], wanted.first + row,
                           comparison.by_class);
    }
  }
}

Comparison Comparer::compare(Engine& tested, Engine& reference, const Stimulus& stimulus,
                             Range range, WithDigest with_digest) {
  Comparison comparison;
  std::vector<Result> found;
  for_each_batch(reference, stimulus, range, [&](const Batch& batch) {
    found.resize(batch.results.size());
    tested.evaluate(batch.operations, found);
    add(stimulus, batch, found, comparison);
    if (with_digest == WithDigest::yes) comparison.digest += digest_of(batch);
  });
  return comparison;
}

}  // namespace axfp
