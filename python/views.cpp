#include "python/views.hpp"

#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <functional>
#include <numeric>
#include <string>
#include <vector>

#include "tensor/arrays/device.hpp"

namespace axfp::python {

namespace nb = nanobind;

namespace {

arrays::ElementType element_type(const std::string& dtype, int bytes) {
  using Kind = arrays::ElementType::Kind;
  if (dtype.starts_with("uint")) return {Kind::unsigned_bits, bytes};
  if (dtype.starts_with("int")) return {Kind::signed_bits, bytes};
  return {Kind::value, bytes, parse_format(dtype)};
}

nb::tuple describe_dlpack(const nb::ndarray<nb::ro>& array) {
  using Numbers = std::vector<std::int64_t>;
  const nb::dlpack::dtype type = array.dtype();
  const auto release = [](void* held) noexcept { delete static_cast<nb::ndarray<nb::ro>*>(held); };
  return nb::make_tuple(reinterpret_cast<std::uintptr_t>(array.data()), int{type.code},
                        int{type.bits}, int{type.lanes},
                        Numbers(array.shape_ptr(), array.shape_ptr() + array.ndim()),
                        Numbers(array.stride_ptr(), array.stride_ptr() + array.ndim()),
                        nb::capsule{new nb::ndarray<nb::ro>(array), release});
}

nb::ndarray<nb::array_api> device_array(const std::vector<std::size_t>& shape, std::uint8_t code,
                                        std::uint8_t bits, int device) {
  using Memory = std::shared_ptr<std::byte>;
  const Memory memory = arrays::allocate_on_device(
      std::accumulate(shape.begin(), shape.end(), std::size_t{bits} / 8, std::multiplies{}),
      device);
  const nb::capsule owner{new Memory{memory},
                          [](void* held) noexcept { delete static_cast<Memory*>(held); }};
  return {memory.get(),
          shape.size(),
          shape.data(),
          owner,
          nullptr,
          {code, bits, 1},
          nb::device::cuda::value,
          device};
}

}  // namespace

void* pointer_to(std::uintptr_t address) {
  return reinterpret_cast<void*>(address);  // NOLINT(performance-no-int-to-ptr)
}

arrays::Array array_of(nb::handle view) {
  const auto shape = nb::cast<std::vector<std::int64_t>>(view.attr("shape"));
  const auto strides = nb::cast<std::vector<std::int64_t>>(view.attr("strides"));
  arrays::Array array{
      pointer_to(nb::cast<std::uintptr_t>(view.attr("address"))),
      element_type(nb::cast<std::string>(view.attr("dtype")), nb::cast<int>(view.attr("itemsize"))),
      {},
      nb::cast<std::optional<int>>(view.attr("device"))};
  for (std::size_t k = 0; k < shape.size(); ++k)
    array.dimensions.push_back({shape[k], strides.at(k)});
  return array;
}

std::optional<arrays::Array> optional_array_of(nb::handle view) {
  return view.is_none() ? std::nullopt : std::optional{array_of(view)};
}

void bind_dlpack(nb::module_& module) {
  module.def("describe_dlpack", describe_dlpack, nb::arg("capsule").noconvert());
  module.def("device_array", device_array);
  module.def(
      "wait_for_stream",
      [](int device, std::uintptr_t stream) {
        arrays::wait_for({device, pointer_to(stream)});
      },
      nb::call_guard<nb::gil_scoped_release>());
}

}  // namespace axfp::python
