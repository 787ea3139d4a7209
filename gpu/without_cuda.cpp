// Takes the place of status.cpp where the build has no CUDA.
#include "gpu/status.hpp"

namespace axfp {

const GpuStatus& gpu_status() {
  static const GpuStatus status{
      false, "this axfp was built without CUDA: put the CUDA toolkit's nvcc in PATH and rebuild"};
  return status;
}

void choose_gpu(int /*number*/) {}

void use_gpu() { require_gpu(); }

std::string gpu_driver() { return "none"; }

}  // namespace axfp
