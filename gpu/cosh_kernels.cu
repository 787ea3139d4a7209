#include "gpu/kernels.cuh"

namespace axfp::gpu {

Kernels cosh_kernels(const Job& job) { return kernels_for<Unit::cosh, float>(job.spec.core); }

}  // namespace axfp::gpu
