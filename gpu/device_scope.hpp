// Working on one GPU inside a program, such as PyTorch, that has its own idea of the current one.
// Use these only where a driver has been found.
#pragma once

#include <cuda.h>

#include "gpu/device.hpp"

namespace axfp::gpu {

/// Gives the thread its CUDA context back at the end, or none if it had none. Going back with
/// cudaSetDevice would open a context on GPU 0 for a thread that had never chosen a GPU.
class SavedContext {
 public:
  SavedContext();
  SavedContext(const SavedContext&) = delete;
  SavedContext& operator=(const SavedContext&) = delete;
  ~SavedContext() { set_current_(callers_); }

 private:
  CUcontext callers_ = nullptr;
  decltype(&cuCtxSetCurrent) set_current_ = nullptr;
};

/// Makes a GPU the thread's current one for a while.
class DeviceScope {
 public:
  explicit DeviceScope(int device) { check(cudaSetDevice(device)); }

 private:
  SavedContext callers_;
};

/// For destructors, which may run on any thread: freeing memory or a stream would open a context
/// on the thread's current GPU.
template <class Release>
// NOLINTNEXTLINE(bugprone-exception-escape): the driver was loaded when the resource was made.
void release_on(int device, const Release& release) noexcept {
  const SavedContext callers;
  cudaSetDevice(device);
  release();
}

}  // namespace axfp::gpu
