#include "design/units/convert_error.hpp"
#include "design/units/convert_stimulus.hpp"
#include "gpu/kernels.cuh"

namespace axfp::gpu {
namespace {

template <class Float, int columns>
Kernels converter() {
  return kernels_of<
      Evaluator<patterns::ConvertOperands<columns>, ConvertErrorMeter,
                reference::cuda::Convert<Lanes<Float>>, Float, TableMemory::texture>>();
}

template <class Float>
Kernels converter_for(const reference::Spec& spec) {
  return spec.random_bits > 0 ? converter<Float, 2>() : converter<Float, 1>();
}

}  // namespace

Kernels convert_kernels(const DeviceDesign& design) {
  const reference::Spec& spec = design.spec;
  return spec.fits_single() ? converter_for<float>(spec) : converter_for<double>(spec);
}

}  // namespace axfp::gpu
