// Takes gpu_engine.cpp's place where the build has no CUDA.
#include "gpu/gpu_engine.hpp"

namespace axfp {

const GpuStatus& gpu_status() {
  static const GpuStatus status{
      false, "this axfp was built without CUDA: put the CUDA toolkit's nvcc in PATH and rebuild"};
  return status;
}

std::unique_ptr<GpuEngine> make_gpu_engine(const Design& /*design*/,
                                           std::optional<TableMemory> /*memory*/) {
  require_gpu();
  return nullptr;
}

}  // namespace axfp
