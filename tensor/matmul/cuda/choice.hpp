// Chooses the tuned CUDA kernel for a product, by a model of each kernel's time.
#pragma once

#include <span>
#include <vector>

#include "tensor/matmul/cuda/panel_kernels.hpp"

namespace axfp::matmul::cuda {

/// The tuned kernels that can compute the plan's design.
std::vector<TunedKernel> kernels_for(const Plan& plan);

/// For a fused kernel with these entries.
Encodings fused_encodings(const Plan& plan, const Orientation& side, Entries entries);
Encodings encodings_for(const Plan& plan, const Orientation& side, const TunedKernel& kernel);

/// A kernel that is ready on one GPU.
struct ReadyKernel : TunedKernel {
  /// How many thread blocks of it the GPU runs at once.
  int blocks;
};

/// The fewest steps of a tile that a thread block takes.
inline constexpr int least_grain = 32;

/// Whether it pays to even out the last wave of tiles, as for_each_tile in tiles.cuh can.
inline bool shares_tiles(const ReadyKernel& kernel, std::int64_t tiles, std::int64_t depth) {
  return !kernel.may_give_up && tiles > kernel.blocks && tiles % kernel.blocks != 0 &&
         depth >= std::int64_t{8} * least_grain;
}

struct Choice {
  const ReadyKernel* kernel;
  bool is_transposed;
};

/// The kernel, and the orientation of the product, with the least estimated time.
Choice choose(std::span<const ReadyKernel> kernels, int multiprocessors, const Shape& shape);

}  // namespace axfp::matmul::cuda
