// Takes the place of status.cpp where the build has no CUDA.
#include "gpu/status.hpp"

namespace axfp {

const GpuStatus& gpu_status() {
#ifdef AXFP_OLD_NVCC
  const std::string remedy = "its nvcc was version " AXFP_OLD_NVCC ", so rebuild with 12 or later";
#else
  const std::string remedy = "put the CUDA toolkit's nvcc in PATH and rebuild";
#endif
  static const GpuStatus status{false, "this axfp was built without CUDA: " + remedy};
  return status;
}

void choose_gpu(int /*number*/) {}

void adopt_gpu(int /*device*/) { require_gpu(); }

int chosen_gpu() {
  require_gpu();
  return 0;
}

void use_gpu() { require_gpu(); }

std::string gpu_driver() { return "none"; }

}  // namespace axfp
