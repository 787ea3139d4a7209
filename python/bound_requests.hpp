// The typed requests, for Python. axfp/_options.py spells keywords as words, and each request is
// made from those by the command line's parser.
#pragma once

#include <nanobind/nanobind.h>

namespace axfp::python {

/// Adds UnitRequest, VerifyRequest and ErrorRequest to the module, and the DesignRequest in each.
void bind_requests(nanobind::module_& module);

}  // namespace axfp::python
