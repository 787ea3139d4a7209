// The fused kernels are compiled for one adder: fp32's, to nearest, with subnormals flushed. For
// any other, that instruction is replaced in the kernel's PTX, and the driver compiles the result
// on first use.
#pragma once

#include <string>
#include <string_view>

#include "tensor/matmul/plan.hpp"

namespace axfp::matmul::cuda {

/// The PTX is written for GPUs of this major version and later.
inline constexpr int least_major_for_adders = 8;

/// Whether a fused plan needs an adder that keeps subnormals.
bool keeps_subnormals(const Plan& plan);

/// The PTX for d = x y + z, with those four as {0} to {3}. Empty if the kernels' own adder will do.
std::string adder_of(const Plan& plan);

struct KernelText {
  std::string ptx;
  std::string name;
};

/// The kernel whose name holds `entry`, with that adder.
KernelText with_adder(std::string_view entry, const std::string& adder);

}  // namespace axfp::matmul::cuda
