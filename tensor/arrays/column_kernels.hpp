// Launches the CUDA kernels that move a Column's elements to and from an engine's buffers. Every
// pointer is to device memory, and no call waits.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>

#include "axfp/result.hpp"
#include "design/ranges.hpp"
#include "tensor/arrays/elements.hpp"

namespace axfp::arrays {

void read_column(const Column& column, Range range, std::uint64_t* patterns, cudaStream_t stream);

void write_column(const Column& column, Range range, const Result* results, bool is_flags,
                  cudaStream_t stream);

void fill_modes(Mode* modes, std::uint64_t count, Mode mode, cudaStream_t stream);

/// Raises *highest to the column's highest pattern.
void find_highest(const Column& column, std::uint64_t count, std::uint64_t* highest,
                  cudaStream_t stream);

}  // namespace axfp::arrays
