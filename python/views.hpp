// Converts the Python package's descriptions of arrays into the library's arrays::Array.
#pragma once

#include <nanobind/nanobind.h>

#include <optional>

#include "tensor/arrays/array.hpp"

namespace axfp::python {

void* pointer_to(std::uintptr_t address);

/// The array that an axfp._views.View describes.
arrays::Array array_of(nanobind::handle view);

/// Like array_of(), but None gives an empty optional.
std::optional<arrays::Array> optional_array_of(nanobind::handle view);

/// What axfp/_libraries.py needs to read and to make DLPack's arrays.
void bind_dlpack(nanobind::module_& module);

}  // namespace axfp::python
