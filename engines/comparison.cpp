#include "engines/comparison.hpp"

#include <algorithm>
#include <utility>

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
  for (const IndexedMismatch& miss : other.lowest) list(miss, lowest);
}

Comparison compare_engines(Engine& tested, Engine& reference, const Stimulus& stimulus, Range range,
                           WithDigest with_digest) {
  Comparison comparison;
  std::vector<Result> found;
  for_each_batch(reference, stimulus, range, [&](const Batch& batch) {
    found.resize(batch.results.size());
    tested.evaluate(batch.operations, found);
    for (std::size_t k = 0; k < found.size(); ++k) {
      if (found[k] != batch.results[k]) comparison.add_next(stimulus, batch.first + k);
    }
    if (with_digest == WithDigest::yes) comparison.digest += digest_of(batch);
  });
  return comparison;
}

}  // namespace axfp
