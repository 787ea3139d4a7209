#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "axfp/result.hpp"
#include "engine/error_tally.hpp"
#include "engine/operation.hpp"
#include "engine/stimulus.hpp"

namespace axfp {

/// Fills `operations` with those from index `first` on.
void generate(Stimulus stimulus, std::uint64_t first, std::span<Operation> operations);

/// Something that computes the results of one design. Each thread makes its own.
class Engine {
 public:
  virtual ~Engine() = default;

  /// The spans are equally long.
  virtual void evaluate(std::span<const Operation> operations, std::span<Result> results) = 0;

  /// Engines override these to keep operands and results out of memory, or on the device.
  virtual std::uint64_t digest(const Stimulus& stimulus, Range range);
  virtual ErrorTally measure(const Stimulus& stimulus, Range range);
};

/// Operations from index `first` on, and an engine's results.
struct Batch {
  std::uint64_t first;
  std::span<const Operation> operations;
  std::span<const Result> results;
};

std::uint64_t digest_of(const Batch& batch);

void for_each_batch(Engine& engine, const Stimulus& stimulus, Range range,
                    const std::function<void(const Batch&)>& use);

}  // namespace axfp
