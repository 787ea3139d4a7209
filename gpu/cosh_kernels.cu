#include "design/units/cosh.hpp"
#include "gpu/unit_kernels.cuh"

namespace axfp::gpu {
namespace {

template <class Arithmetic, class Float>
Kernels cosh_by() {
  return kernels_of<
      Evaluator<patterns::CoshOperands, CoshErrorMeter, Arithmetic, Float, TableMemory::texture>>();
}

}  // namespace

Kernels cosh_kernels(const DeviceDesign& design) {
  if (settings_as<CoshAlgo>(design.spec.settings) == CoshAlgo::cr)
    return cosh_by<reference::cuda::CorrectCosh<Lanes<double>>, double>();
  return reference::with_core(design.spec.core, [](auto tag) {
    return cosh_by<
        reference::cuda::Cosh<Lanes<float>, decltype(tag)::value, Lookup<TableMemory::texture>>,
        float>();
  });
}

}  // namespace axfp::gpu
