// Whether NVIDIA's driver is new enough for the CUDA toolkit that built this program.
#pragma once

#include <fmt/core.h>

#include <optional>
#include <string>

namespace axfp::gpu {

/// In CUDA's numbering, where 12.4 is 12040.
struct CudaVersions {
  /// The latest CUDA that the driver supports.
  int driver = 0;
  int toolkit = 0;
};

inline std::string cuda_name(int version) {
  return fmt::format("CUDA {}.{}", version / 1000, version % 1000 / 10);
}

/// What to tell a user whose driver has refused our code, or nothing if its age can't be the cause.
/// A driver runs machine code from any toolkit of its own major version, but compiles no PTX from a
/// later toolkit than itself. `architecture` is the GPU's, such as 86, or 0 if that is not known.
inline std::optional<std::string> why_driver_is_too_old(CudaVersions versions, int architecture) {
  if (versions.driver >= versions.toolkit) return std::nullopt;
  const bool runs_machine_code = versions.driver / 1000 == versions.toolkit / 1000;
  return fmt::format(
      "the NVIDIA driver supports up to {0}, which is too old for this axfp's {2} from {1}: update "
      "the driver, or rebuild axfp with {3}",
      cuda_name(versions.driver), cuda_name(versions.toolkit), runs_machine_code ? "PTX" : "code",
      runs_machine_code && architecture != 0
          ? fmt::format("CUDAARCHS={}, in a new build folder", architecture)
          : "an nvcc that is no newer than the driver");
}

}  // namespace axfp::gpu
