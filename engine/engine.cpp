#include "engine/engine.hpp"

#include <vector>

#include "engine/digest.hpp"

namespace axfp {

std::uint64_t Engine::digest(const Stimulus& stimulus, Range range) {
  constexpr std::uint64_t batch_size = 2048;
  std::vector<Operation> operations;
  std::vector<Result> results;
  std::uint64_t sum = 0;
  for (std::uint64_t number = 0; number < range.block_count(batch_size); ++number) {
    const Range batch = range.block(number, batch_size);
    operations.resize(batch.count);
    results.resize(batch.count);
    for (std::uint64_t k = 0; k < batch.count; ++k) {
      operations[k] = operation_at(stimulus, batch.first + k);
    }
    evaluate(operations, results);
    for (std::uint64_t k = 0; k < batch.count; ++k) sum += digest_term(batch.first + k, results[k]);
  }
  return sum;
}

}  // namespace axfp
