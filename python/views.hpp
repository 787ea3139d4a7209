// Python's arrays as the library's.
#pragma once

#include <nanobind/nanobind.h>

#include <optional>

#include "tensor/arrays/array.hpp"

namespace axfp::python {

void* pointer_to(std::uintptr_t address);

/// From an axfp._views.View.
arrays::Array array_of(nanobind::handle view);

/// The same, or nothing for None.
std::optional<arrays::Array> optional_array_of(nanobind::handle view);

/// What axfp/_libraries.py needs to read and to make DLPack's arrays.
void bind_dlpack(nanobind::module_& module);

}  // namespace axfp::python
