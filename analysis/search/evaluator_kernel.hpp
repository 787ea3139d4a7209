// The kernel of the GPU's evaluator: one thread for each 32 pairs, which runs word_errors().
#pragma once

#include <cuda_runtime_api.h>

#include "analysis/search/word_errors.hpp"

namespace axfp::search {

/// Adds every word's errors to *sums. Every pointer is to device memory, and it does not wait.
void launch_evaluator(const WordJob& job, ErrorSums* sums, cudaStream_t stream);

}  // namespace axfp::search
