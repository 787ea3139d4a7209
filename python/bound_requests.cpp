#include "python/bound_requests.hpp"

#include <nanobind/stl/map.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "cli/error.hpp"
#include "cli/prove.hpp"
#include "cli/verify.hpp"
#include "python/unit_request.hpp"

namespace axfp::python {

namespace nb = nanobind;

namespace {

template <class Request>
nb::class_<Request> bind_request(nb::module_& module, const char* name) {
  nb::class_<Request> type{module, name};
  type.def("__init__",
           [](Request* self, const Words& words) { new (self) Request{parse<Request>(words)}; });
  type.def(
      "__eq__", [](const Request& x, const Request& y) { return x == y; }, nb::is_operator());
  type.def_static("options", [] {
    const Request blank;
    std::map<std::string, bool> repeats;
    for (const AnyOption* option : options_in(blank))
      repeats.emplace(option->name(), option->takes() == Takes::repeats);
    return repeats;
  });
  return type;
}

}  // namespace

void bind_requests(nb::module_& module) {
  nb::class_<DesignRequest>{module, "DesignRequest"}.def(
      "__eq__", [](const DesignRequest& x, const DesignRequest& y) { return x == y; },
      nb::is_operator());
  bind_request<UnitRequest>(module, "UnitRequest").def_ro("design", &UnitRequest::design);
  bind_request<cli::ErrorRequest>(module, "ErrorRequest")
      .def_ro("design", &cli::ErrorRequest::design);
  bind_request<cli::ProveRequest>(module, "ProveRequest")
      .def_ro("design", &cli::ProveRequest::design);
  bind_request<cli::VerifyRequest>(module, "VerifyRequest")
      .def_prop_ro("design",
                   [](const cli::VerifyRequest& request) { return request.workload.design; });
}

}  // namespace axfp::python
