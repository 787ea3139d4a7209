// What surrounds a netlist's own kernel. Every pointer is to device memory, and no call waits.
#pragma once

#include "gpu/kernels.hpp"

namespace axfp::gpu {

/// Makes the planes for `threads` threads of the netlist's kernel .
void slice_operations(const SliceLayout& layout, OperationSpan operations, std::uint32_t* planes,
                      unsigned threads, cudaStream_t stream);

void unpack_results(const NetlistResults& found, Range range, Result* results, cudaStream_t stream);

/// Adds a range to *totals. `wanted` has a result for each index from found.first on; if it is
/// null, the digest is of `found` and nothing is compared.
void compare_results(const NetlistResults& found, const Result* wanted, Range range,
                     DeviceTotals* totals, cudaStream_t stream);

}  // namespace axfp::gpu
