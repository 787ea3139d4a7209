#pragma once

#include "gpu/device.hpp"

namespace axfp::gpu {

/// Gives the thread its card back. PyTorch reads the same setting.
class CardScope {
 public:
  CardScope() { check(cudaGetDevice(&callers_)); }
  CardScope(const CardScope&) = delete;
  CardScope& operator=(const CardScope&) = delete;
  ~CardScope() {
    int current = callers_;
    cudaGetDevice(&current);
    if (current != callers_) cudaSetDevice(callers_);
  }

 private:
  int callers_ = 0;
};

}  // namespace axfp::gpu
