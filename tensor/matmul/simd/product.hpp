#pragma once

#include <functional>

#include "tensor/matmul/chains.hpp"
#include "tensor/matmul/plan.hpp"

namespace axfp::matmul::simd {

/// On the tuned kernels, with `chains` for the elements that they give up on. No size may be 0.
void multiply(const Plan& plan, Chains& chains, const MatrixProduct& product, int jobs,
              const std::function<void()>& poll);

}  // namespace axfp::matmul::simd
