#include "gpu/kernels.cuh"

namespace axfp::gpu {

Kernels cosh_kernels(const Job& job) {
  if (job.spec.algo == CoshAlgo::cr) return kernels_of<Unit::cosh, double, CoreKind::exact>();
  return kernels_for<Unit::cosh, float>(job.spec.core);
}

}  // namespace axfp::gpu
