#pragma once

#include <nanobind/nanobind.h>

namespace axfp::python {

/// The class Design, and the names of its options.
void bind_design(nanobind::module_& module);

}  // namespace axfp::python
