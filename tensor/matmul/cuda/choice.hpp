// Which tuned kernel takes a product.
#pragma once

#include <span>
#include <vector>

#include "tensor/matmul/cuda/kernels.hpp"

namespace axfp::matmul::cuda {

/// Those that compute the plan's design.
std::vector<TunedKernel> kernels_for(const Plan& plan);

Encodings encodings_for(const Plan& plan, const TunedKernel& kernel);

/// A kernel that is ready on one card.
struct LoadedKernel : TunedKernel {
  /// How many the card runs at once.
  int blocks;
};

struct Choice {
  const LoadedKernel* kernel;
  bool is_transposed;
};

/// The one that should take the least time.
Choice choose(std::span<const LoadedKernel> kernels, int multiprocessors, const Shape& shape);

}  // namespace axfp::matmul::cuda
