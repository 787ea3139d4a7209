#include "gpu/kernels.cuh"

namespace axfp::gpu {
namespace {

__global__ void empty_kernel() {}

}  // namespace

cudaError_t probe_kernels() {
  cudaFuncAttributes attributes;
  return cudaFuncGetAttributes(&attributes, empty_kernel);
}

Kernels mul_kernels(const Job& job) {
  if (!job.spec.fits_single()) return kernels_for<Unit::mul, double>(job.spec.core);
  if (job.table.memory == TableMemory::global)
    return kernels_of<Unit::mul, float, CoreKind::table, TableMemory::global>();
  if (job.table.memory == TableMemory::shared)
    return kernels_of<Unit::mul, float, CoreKind::table, TableMemory::shared>();
  return kernels_for<Unit::mul, float>(job.spec.core);
}

}  // namespace axfp::gpu
