#include "python/bound_design.hpp"

#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "cli/error.hpp"
#include "cli/prove.hpp"
#include "cli/reports/measure_report.hpp"
#include "cli/reports/verify_report.hpp"
#include "cli/verify.hpp"
#include "design/dut.hpp"
#include "python/context.hpp"
#include "python/interruptible.hpp"
#include "python/unit_request.hpp"
#include "python/views.hpp"
#include "sim/engines/engine_list.hpp"
#include "support/cache.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/folder_lock.hpp"
#include "support/json_text.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"
#include "tensor/arrays/array_unit.hpp"

namespace axfp::python {

namespace nb = nanobind;

namespace {

using EngineName = std::optional<std::string>;
/// As JSON, and as text.
using ReportForms = std::pair<std::string, std::string>;

/// How the commands in a report start.
constexpr const char* program_name = "axfp";

/// Keeps a table's .npy file in the cache, so that the commands which name it go on working.
fs::path cached_table(const nb::bytes& npy, const std::string& cache) {
  const std::string_view bytes{npy.c_str(), npy.size()};
  return Cache{cache}.obtain(
      fmt::format("tables/{}.npy", content_hash({bytes})),
      [&](const fs::path& file) { return fs::exists(file) && fs::file_size(file) == bytes.size(); },
      [&](const fs::path& scratch) {
        write_file(scratch / "table.npy", bytes);
        return scratch / "table.npy";
      });
}

class BoundDesign {
 public:
  /// `program` is the extension's own file.
  BoundDesign(UnitRequest request, std::filesystem::path program, const EngineName& engine)
      : program_{std::move(program)}, request_{std::move(request)}, context_{context_of(request_)} {
    if (engine) engine_ = parse_engine(*engine);
    interrupter_.run([&] {
      loaded_ = cli::DesignSource{request_.rtl_dir, context_}.load(request_.design);
    });
    unit_.emplace(design(), mode(), context_,
                  MatmulSettings{request_.promote.value_or(0), request_.scale_rule.value()});
  }

  const Design& design() const { return loaded_.design; }
  std::string text() const {
    ModeSet modes = loaded_.modes;
    modes.any_denormals = false;  // Its default depends on the formats, and on where the text goes.
    return valid_utf8(describe(design(), modes));
  }
  Mode mode() const { return loaded_.modes.base; }

  std::vector<std::pair<std::string, int>> ports() const {
    std::vector<std::pair<std::string, int>> roles;
    for (const OperandPort& port : design().unit->operand_ports(design()))
      roles.emplace_back(port.role, port.count);
    return roles;
  }

  void evaluate(const std::vector<nb::handle>& views, nb::handle results_view,
                nb::handle flags_view, std::uintptr_t stream, const EngineName& engine) {
    std::vector<arrays::Array> operands(views.size());
    std::ranges::transform(views, operands.begin(), array_of);
    const arrays::Array results = array_of(results_view);
    const std::optional<arrays::Array> flags = optional_array_of(flags_view);
    const arrays::CallOptions options = call_options(stream, engine);
    interrupter_.run([&] { unit_->evaluate(operands, results, flags, options); },
                     is_brief(results, operands.size(), options));
  }

  void multiply(nb::handle views, int batch_rank, std::uintptr_t stream, const EngineName& engine) {
    const arrays::ProductArrays product = product_of(views);
    const arrays::CallOptions options = call_options(stream, engine);
    interrupter_.run([&] { unit_->multiply(product, batch_rank, options); },
                     is_brief(product.results, product.a.dimensions.back().size, options));
  }

  /// `geometry` has the strides, paddings and dilations.
  void convolve(nb::handle views, arrays::ConvolutionPass pass,
                const std::array<std::array<int, 2>, 3>& geometry, int groups,
                std::uintptr_t stream) {
    const arrays::ProductArrays product = product_of(views);
    const arrays::CallOptions options = call_options(stream, {});
    interrupter_.run(
        [&] {
          unit_->convolve(pass, {geometry[0], geometry[1], geometry[2], groups}, product, options);
        },
        is_brief(product.results, product.b.size(), options));
  }

  /// `views` has the source, and then the arrays of a QuantisedArrays.
  void quantise(const std::array<nb::handle, 5>& views, std::uintptr_t stream) {
    const arrays::Array source = array_of(views[0]);
    const arrays::QuantisedArrays to{array_of(views[1]), array_of(views[2]), array_of(views[3]),
                                     array_of(views[4])};
    const arrays::CallOptions options = call_options(stream, {});
    interrupter_.run([&] { unit_->quantise(source, to, options); }, is_brief(source, 1, options));
  }

  ReportForms verify(cli::VerifyRequest request) {
    put_design_into(request.workload.design, request.rtl_dir);
    return verdict_on(request);
  }

  ReportForms prove(cli::ProveRequest request) {
    put_design_into(request.design, request.rtl_dir);
    return verdict_on(request);
  }

  template <class Request>
  ReportForms verdict_on(Request& request) {
    refuse_for_report(first_given(request.json, request.junit, request.force));
    const Context context = call_context(request);
    ReportForms forms;
    interrupter_.run([&] {
      cli::DesignSource designs{loaded_, context};
      const VerifySettings settings = cli::load_verify_settings(request, designs);
      // In the program, RunFiles locks this folder. A process can have only one RunFiles, but
      // Python may make many calls at once, so each takes the lock itself.
      std::optional<FolderLock> lock;
      if (const auto& folder = settings.coverage_folder) {
        require_writable(*folder / "bins.csv");
        lock.emplace(*folder);
      }
      VerifyResult result{.needs_proof = std::is_same_v<Request, cli::ProveRequest>};
      try {
        result = axfp::verify(settings, context);
      } catch (const RtlError& error) {
        result.verdict.fault = error.what();
      }
      forms = {json_text(reports::verify_json(result, program_name)),
               reports::verify_text(result, program_name)};
    });
    return {forms.first, valid_utf8(forms.second)};
  }

  ReportForms error(cli::ErrorRequest request) {
    refuse_for_report(first_given(request.json));
    put_design_into(request.design, request.rtl_dir);
    const Context context = call_context(request);
    ReportForms forms;
    interrupter_.run([&] {
      cli::DesignSource designs{loaded_, context};
      const ErrorResult result = measure_error(cli::load_error_settings(request, designs), context);
      forms = {json_text(reports::error_json(design(), mode(), result)),
               reports::error_text(design(), mode(), result)};
    });
    return {forms.first, valid_utf8(forms.second)};
  }

 private:
  template <class Request>
  Context context_of(Request& request) const {
    return python_context(options_in(request.cache, request.jobs), program_, interrupter_);
  }

  /// The context of one call. It has the unit's cache and threads, unless the call's request names
  /// others.
  template <class Request>
  Context call_context(Request& request) const {
    if (!request.cache) request.cache = request_.cache;
    if (!request.jobs) request.jobs = request_.jobs;
    return context_of(request);
  }

  static void refuse_for_report(const AnyOption* option) {
    if (option == nullptr) return;
    throw InputError{"{} belongs to the command line: here the report is returned", option->flag()};
  }

  /// Gives a call's request the unit's design, which the call must not change. Without a DUT, --nan
  /// is about the call's vector file.
  void put_design_into(DesignRequest& call, const cli::RtlDirOption& rtl_dir) const {
    DesignRequest of_unit = request_.design;
    if (call.dut.nan && dut_of(design()) == nullptr) {
      of_unit.dut.nan = call.dut.nan;
      call.dut.nan.clear();
    }
    if (const AnyOption* option = first_given(call, rtl_dir))
      throw InputError{"{} is part of the design: give it to the unit, or to replace()",
                       option->flag()};
    call = std::move(of_unit);
  }

  arrays::CallOptions call_options(std::uintptr_t stream, const EngineName& engine) const {
    return {engine ? parse_engine(*engine) : engine_, pointer_to(stream),
            [this] { interrupter_.poll(); }};
  }

  /// Whether the call only queues its work, or is over in a few milliseconds.
  bool is_brief(const arrays::Array& results, std::uint64_t depth,
                const arrays::CallOptions& options) const {
    if (!design().hardware->is_built_in || design().core.wide() != nullptr) return false;
    if (results.device) return options.engine.value_or(EngineKind::gpu) == EngineKind::gpu;
    const EngineKind engine = options.engine.value_or(EngineKind::cpu);
    return (engine == EngineKind::cpu || engine == EngineKind::model) &&
           static_cast<double>(results.size()) * static_cast<double>(depth) < 1e5;
  }

  /// From an axfp._views.ProductViews.
  static arrays::ProductArrays product_of(nb::handle views) {
    arrays::ProductArrays product{array_of(views.attr("a")), array_of(views.attr("b")),
                                  optional_array_of(views.attr("c")),
                                  array_of(views.attr("results"))};
    product.scaling = nb::cast<Scaling>(views.attr("scaling"));
    product.scales = optional_array_of(views.attr("scales"));
    product.kept_a = optional_array_of(views.attr("kept_a"));
    product.kept_b = optional_array_of(views.attr("kept_b"));
    return product;
  }

  std::filesystem::path program_;
  std::optional<EngineKind> engine_;
  Interrupter interrupter_;
  UnitRequest request_;
  Context context_;
  LoadedDesign loaded_;
  std::optional<arrays::ArrayUnit> unit_;
};

}  // namespace

void bind_design(nb::module_& module) {
  nb::enum_<arrays::ConvolutionPass>{module, "Pass"}
      .value("FORWARD", arrays::ConvolutionPass::forward)
      .value("INPUT_GRADIENT", arrays::ConvolutionPass::input_gradient)
      .value("FILTER_GRADIENT", arrays::ConvolutionPass::filter_gradient);

  nb::enum_<Scaling>{module, "Scaling"}
      .value("NONE", Scaling::none)
      .value("TENSOR", Scaling::tensor)
      .value("ROW", Scaling::row);

  const nb::arg any;
  nb::class_<BoundDesign>{module, "Design"}
      .def(nb::init<UnitRequest, std::filesystem::path, const EngineName&>(), any, any,
           nb::arg{}.none())
      .def("__str__", &BoundDesign::text)
      .def_prop_ro("format", [](const BoundDesign& bound) { return bound.design().format; })
      .def_prop_ro("format_b", [](const BoundDesign& bound) { return b_format(bound.design()); })
      .def_prop_ro("block",
                   [](const BoundDesign& bound) { return summation_of(bound.design()).block; })
      .def_prop_ro("has_tensor_scale",
                   [](const BoundDesign& bound) {
                     return summation_of(bound.design()).scale_format == ScaleFormat::ue4m3;
                   })
      .def_prop_ro("out_format", [](const BoundDesign& bound) { return bound.design().out_format; })
      .def_prop_ro(
          "rounding",
          [](const BoundDesign& bound) { return std::string{to_string(bound.mode().rounding)}; })
      .def_prop_ro("ports", &BoundDesign::ports)
      .def("evaluate", &BoundDesign::evaluate, any, any, nb::arg{}.none(), any, nb::arg{}.none())
      .def("multiply", &BoundDesign::multiply, any, any, any, nb::arg{}.none())
      .def("convolve", &BoundDesign::convolve)
      .def("quantise", &BoundDesign::quantise)
      .def("verify", &BoundDesign::verify)
      .def("prove", &BoundDesign::prove)
      .def("error", &BoundDesign::error);

  module.def("cached_table", cached_table);
  module.def("quantised_bytes", matmul::quantised_bytes);
}

}  // namespace axfp::python
