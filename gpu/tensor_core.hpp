// Hopper's matrix instructions as dot units. Every pointer is to device memory, and no call waits.
#pragma once

#include <cuda_runtime_api.h>

#include "axfp/result.hpp"
#include "design/operation.hpp"
#include "gpu/tensor_instruction.hpp"

namespace axfp::gpu {

/// The operations have as many terms as the instruction, and their modes are not read. The results
/// are the silicon's own bits, with no flags. The GPU's compute capability must be 9.0.
cudaError_t run_tensor_core(TensorInstruction instruction, OperationSpan operations,
                            Result* results, cudaStream_t stream);

}  // namespace axfp::gpu
