#include "gpu/device_scope.hpp"

#include "gpu/driver.hpp"

namespace axfp::gpu {

SavedContext::SavedContext() {
  static auto& get_current = driver_function<decltype(cuCtxGetCurrent)>("cuCtxGetCurrent");
  static auto& set_current = driver_function<decltype(cuCtxSetCurrent)>("cuCtxSetCurrent");
  set_current_ = &set_current;
  if (get_current(&callers_) != CUDA_SUCCESS) callers_ = nullptr;
}

}  // namespace axfp::gpu
