#include "engine/engine.hpp"

#include <vector>

#include "engine/digest.hpp"

namespace axfp {

[[gnu::flatten]] void generate(const Stimulus stimulus, std::uint64_t first,
                               std::span<Operation> operations) {
  // With the space's own loop, its masks are worked out once.
  if (stimulus.is_space()) {
    const Space space{stimulus};
    const Mode mode = stimulus.modes.pick(0);
    for (Operation& operation : operations) {
      operation = {space.a(first), space.b(first), mode};
      ++first;
    }
    return;
  }
  for (Operation& operation : operations) operation = operation_at(stimulus, first++);
}

void for_each_batch(Engine& engine, const Stimulus& stimulus, Range range,
                    const std::function<void(const Batch&)>& use) {
  constexpr std::uint64_t batch_size = 4096;
  std::vector<Operation> operations;
  std::vector<Result> results;
  for (std::uint64_t number = 0; number < range.block_count(batch_size); ++number) {
    const Range batch = range.block(number, batch_size);
    operations.resize(batch.count);
    results.resize(batch.count);
    generate(stimulus, batch.first, operations);
    engine.evaluate(operations, results);
    use({batch.first, operations, results});
  }
}

std::uint64_t Engine::digest(const Stimulus& stimulus, Range range) {
  std::uint64_t sum = 0;
  for_each_batch(*this, stimulus, range, [&](const Batch& batch) { sum += digest_of(batch); });
  return sum;
}

ErrorTally Engine::measure(const Stimulus& stimulus, Range range) {
  const ErrorMeter meter{stimulus.unit, stimulus.format, stimulus.out_format};
  ErrorTally total;
  for_each_batch(*this, stimulus, range, [&](const Batch& batch) {
    // A copy that nothing can alias stays in registers.
    ErrorTally tally = total;
    for (std::size_t k = 0; k < batch.results.size(); ++k) {
      meter.add(batch.operations[k], batch.results[k], tally);
    }
    total = tally;
  });
  return total;
}

std::uint64_t digest_of(const Batch& batch) {
  std::uint64_t sum = 0;
  for (std::size_t k = 0; k < batch.results.size(); ++k) {
    sum += digest_term(batch.first + k, batch.results[k]);
  }
  return sum;
}

}  // namespace axfp
