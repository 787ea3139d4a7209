// The functions of NVIDIA's driver, for what the CUDA run-time library does not offer.
#pragma once

#include <cuda.h>
#include <boost/dll/shared_library.hpp>

namespace axfp::gpu {

/// Linking with the driver would keep the program from starting where there is none.
template <class Function>
Function& driver_function(const char* name) {
  static const auto& driver =
      *new boost::dll::shared_library{"libcuda.so.1", boost::dll::load_mode::search_system_folders};
  return driver.get<Function>(name);
}

}  // namespace axfp::gpu
