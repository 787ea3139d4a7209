// The extension axfp._core. axfp/_core.pyi has its types.
#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <bit>
#include <stdexcept>

#include "axfp/convert.hpp"
#include "axfp/function_kind.hpp"
#include "python/bound_design.hpp"
#include "python/bound_integers.hpp"
#include "python/bound_requests.hpp"
#include "python/views.hpp"
#include "support/error.hpp"
#include "support/unicode.hpp"
#include "support/version.hpp"

namespace axfp::python {

namespace nb = nanobind;

namespace {

/// Raises what the library throws as an `Error` as a new exception of the package.
template <class Error>
void bind_error(nb::module_& module, const std::string& name, PyObject* base, const char* doc) {
  PyObject* const type = PyErr_NewExceptionWithDoc(("axfp." + name).c_str(), doc, base, nullptr);
  module.attr(name.c_str()) = nb::handle{type};
  nb::register_exception_translator(
      [](const std::exception_ptr& thrown, void* python_type) {
        try {
          std::rethrow_exception(thrown);
        } catch (const Error& error) {
          PyErr_SetString(static_cast<PyObject*>(python_type), valid_utf8(error.what()).c_str());
        }
      },
      type);
}

double value_of_pattern(Format format, std::uint64_t bits) {
  if (format.is_integer()) return static_cast<double>(bits);
  const Mode mode{Rounding::nearest, Denormals::allow};
  return std::bit_cast<double>(convert({format, fp64}, bits, mode).bits);
}

void bind_format(nb::module_& module) {
  nb::class_<Format>{module, "Format", "A floating-point or integer format. str() gives its name."}
      .def("__init__",
           [](Format* self, const std::string& name) {
             new (self) Format{parse_format_or_integer(name)};
           })
      .def_ro("exponent_bits", &Format::exponent_bits)
      .def_ro("fraction_bits", &Format::fraction_bits)
      .def_prop_ro("width", &Format::width)
      .def_prop_ro("is_integer", &Format::is_integer)
      .def_prop_ro(
          "largest",
          [](Format format) {
            return value_of_pattern(format,
                                    format.is_unsigned ? format.mask() : format.max_finite());
          },
          "The largest finite value.")
      .def_prop_ro(
          "smallest", [](Format format) { return value_of_pattern(format, 1); },
          "The smallest positive value: a subnormal, or an integer's 1.")
      .def(
          "__eq__", [](Format x, Format y) { return x == y; }, nb::is_operator())
      .def("__hash__", [](Format format) { return format.max_finite(); })
      .def("__reduce__",
           [](Format format) {
             return nb::make_tuple(nb::type<Format>(), nb::make_tuple(to_string(format)));
           })
      .def("__str__", [](Format format) { return to_string(format); })
      .def("__repr__", [](Format format) { return "axfp.Format('" + to_string(format) + "')"; });
}

}  // namespace
}  // namespace axfp::python

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param)
  using namespace axfp::python;
  // Units may well outlive the module, in a model that some global holds.
  nb::set_leak_warnings(false);
  module.attr("__version__") = axfp::program_version();
  module.attr("function_names") =
      std::vector<std::string>(axfp::function_names.begin(), axfp::function_names.end());
  bind_error<std::invalid_argument>(module, "InputError", PyExc_ValueError,
                                    "Bad operands or options.");
  bind_error<axfp::RtlError>(module, "RtlError", PyExc_RuntimeError,
                             "The RTL broke the rules of its ports.");
  bind_error<axfp::ToolError>(module, "ToolError", PyExc_RuntimeError,
                              "A tool or a device is missing, or failed.");
  bind_format(module);
  bind_dlpack(module);
  bind_requests(module);
  bind_design(module);
  bind_integers(module);
}
