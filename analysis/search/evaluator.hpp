// A core's error over every pair of a list. Annealing sees only a sample, so this exact
// evaluation decides what enters the front.
#pragma once

#include <memory>

#include "analysis/search/pair_error.hpp"
#include "analysis/search/pairs.hpp"

namespace axfp::search {

/// One thread at a time may use an Evaluator. Its PairList must outlive it.
class Evaluator {
 public:
  virtual ~Evaluator() = default;
  virtual ErrorSums errors_of(const GateCore& core) = 0;
};

std::unique_ptr<Evaluator> make_cpu_evaluator(const PairList& pairs);

/// Gives exactly the CPU evaluator's sums. Throws ToolError if there is no GPU.
std::unique_ptr<Evaluator> make_gpu_evaluator(const PairList& pairs);

}  // namespace axfp::search
