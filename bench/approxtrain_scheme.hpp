// A matrix product by ApproxTrain's method, as the baseline for the GPU's tuned kernels.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>

namespace axfp::bench {

/// Queues the product of two square matrices as ApproxTrain computes it: tiles of 16 x 16, a sum
/// for each thread, and a table of bytes behind a texture. `size` is a multiple of 16.
void multiply_as_approxtrain(const float* a, const float* b, float* result, int size,
                             cudaTextureObject_t table, cudaStream_t stream);

}  // namespace axfp::bench
