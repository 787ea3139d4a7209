// Takes the engines' place where the build has no CUDA.
#include "gpu/gpu_engine.hpp"
#include "gpu/netlist_engine.hpp"

namespace axfp {

const GpuStatus& gpu_status() {
  static const GpuStatus status{
      false, "this axfp was built without CUDA: put the CUDA toolkit's nvcc in PATH and rebuild"};
  return status;
}

void choose_gpu(int /*number*/) {}

void use_gpu() { require_gpu(); }

std::string gpu_driver() { return "none"; }

std::unique_ptr<NetlistEngine> make_gpu_netlist_engine(const Design& /*design*/,
                                                       SliceLayout /*layout*/,
                                                       const std::string& /*code*/) {
  require_gpu();
  return nullptr;
}

std::unique_ptr<GpuEngine> make_gpu_engine(const Design& /*design*/,
                                           std::optional<TableMemory> /*memory*/) {
  require_gpu();
  return nullptr;
}

}  // namespace axfp
