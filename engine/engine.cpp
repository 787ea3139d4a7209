#include "engine/engine.hpp"

#include <vector>

#include "engine/digest.hpp"

namespace axfp {

namespace {

/// Calls `use` with each index, its operation and its result.
template <class Use>
void for_each_result(Engine& engine, const Stimulus stimulus, Range range, Use use) {
  constexpr std::uint64_t batch_size = 2048;
  std::vector<Operation> operations;
  std::vector<Result> results;
  for (std::uint64_t number = 0; number < range.block_count(batch_size); ++number) {
    const Range batch = range.block(number, batch_size);
    operations.resize(batch.count);
    results.resize(batch.count);
    generate(stimulus, batch.first, operations);
    engine.evaluate(operations, results);
    for (std::uint64_t k = 0; k < batch.count; ++k) use(batch.first + k, operations[k], results[k]);
  }
}

}  // namespace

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

std::uint64_t Engine::digest(const Stimulus& stimulus, Range range) {
  std::uint64_t sum = 0;
  for_each_result(*this, stimulus, range,
                  [&](std::uint64_t index, const Operation&, Result result) {
                    sum += digest_term(index, result);
                  });
  return sum;
}

ErrorTally Engine::measure(const Stimulus& stimulus, Range range) {
  const ErrorMeter meter{stimulus.unit, stimulus.format, stimulus.out_format};
  ErrorTally tally;
  for_each_result(*this, stimulus, range,
                  [&](std::uint64_t, const Operation& operation, Result result) {
                    meter.add(operation, result, tally);
                  });
  return tally;
}

}  // namespace axfp
