// Which GPU there is, if any.
#pragma once

#include <string>

#include "support/error.hpp"

namespace axfp {

struct GpuStatus {
  bool works = false;
  /// The GPU's name if it works, else why there is none.
  std::string detail;
  /// Its compute capability, such as 90.
  int architecture = 0;
  /// Whether this build has no machine code for it, so that the driver compiles the kernels.
  bool needs_compiling = false;
};

/// Picks one of the visible GPUs, modulo their number. Call it before anything else here.
void choose_gpu(int number);

/// The status of the chosen GPU, on which it opens a context. It is safe to call with no driver,
/// and in a build without CUDA.
const GpuStatus& gpu_status();

inline void require_gpu() {
  if (!gpu_status().works) throw ToolError{"the gpu engine can't run: {}", gpu_status().detail};
}

/// For work on arrays that lie on a GPU, where that GPU alone may be touched. Throws ToolError
/// unless it works. It becomes the chosen GPU, unless a working one is in use already.
void adopt_gpu(int device);

/// CUDA's number for the chosen GPU. Throws as require_gpu does.
int chosen_gpu();

/// Makes the chosen GPU this thread's, or throws as require_gpu does.
void use_gpu();

/// The version of a working GPU's driver.
std::string gpu_driver();

}  // namespace axfp
