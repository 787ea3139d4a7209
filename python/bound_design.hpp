// A loaded design, for Python: it computes on arrays, and runs `verify` and `error` on itself.
#pragma once

#include <nanobind/nanobind.h>

namespace axfp::python {

/// Adds the class Design to the module, and the enumerations that its methods take.
void bind_design(nanobind::module_& module);

}  // namespace axfp::python
