// A core's error over every pair of a list. Annealing sees only a sample, so this exact
// evaluation decides what enters the front.
#pragma once

#include <memory>

#include "analysis/search/pair_error.hpp"
#include "analysis/search/pairs.hpp"

namespace axfp::search {

/// For one thread at a time. The list must outlive it.
class Evaluator {
 public:
  virtual ~Evaluator() = default;
  virtual ErrorSums errors_of(const GateCore& core) = 0;
};

std::unique_ptr<Evaluator> make_cpu_evaluator(const PairList& pairs);

/// It gives the same integers. Throws ToolError if there is no GPU.
std::unique_ptr<Evaluator> make_gpu_evaluator(const PairList& pairs);

}  // namespace axfp::search
