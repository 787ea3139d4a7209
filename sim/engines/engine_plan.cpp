#include "sim/engines/engine_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <functional>

#include "design/hardware.hpp"
#include "design/stimulus_choice.hpp"
#include "design/user_core.hpp"
#include "design/wide_cores.hpp"
#include "sim/engines/tensor_design.hpp"
#include "sim/netlist/datapath.hpp"
#include "sim/rtl_audit.hpp"
#include "support/error.hpp"

namespace axfp {
namespace {

class Planner {
 public:
  using enum EngineKind;
  using Engines = std::vector<EngineKind>;

  Planner(const EngineRequest& request, const Design& design, const Context& context)
      : request_{request}, design_{design}, hardware_{*design.hardware}, context_{context} {}

  Engines plan() const {
    // Without the model's pipeline, only the RTL can say what the hardware does.
    const bool has_model = hardware_.follows_model;
    const bool is_ours = hardware_.is_built_in;
    if (hardware_.keeps_sum && request_.work != Work::comparison &&
        request_.work != Work::few_results && request_.work != Work::reference) {
      throw InputError{
          "{} keeps its own sum, so c can't be chosen: only verify, wave and eval run it, and with "
          "no vector file",
          hardware_.name};
    }
    switch (request_.work) {
      case Work::reference: return {runnable(has_named() ? named() : golden())};
      case Work::few_results: return for_results([&] { return has_model ? model : rtl; });
      case Work::many_results:
        return for_results([&] { return has_model ? golden() : fastest_for_rtl(); });
      case Work::rtl_results: return for_results([&] { return fastest_for_rtl(); });
      case Work::host_arrays: return for_results([&] { return is_ours ? cpu : rtl; });
      case Work::gpu_arrays:
        return for_results([&] { return is_ours ? reference_beside(gpu, design_) : rtl; });
      case Work::comparison:
      case Work::vector_file: return for_comparison();
      case Work::every_input: return for_every_input(golden());
      case Work::mutants: return for_every_input(golden_engine());
      case Work::verify_job: return for_jobs(rtl);
      case Work::digest_job: break;
    }
    return for_jobs(has_model ? model : rtl);
  }

 private:
  bool has_named() const { return !request_.named.empty(); }
  EngineKind named() const { return request_.named.front(); }

  /// Looking for a GPU takes time, and some wide cores can't run on one.
  EngineKind golden() const { return needs_host_for_core(design_) ? cpu : golden_engine(); }

  EngineKind fastest_for_rtl() const {
    const std::optional<std::string> cause = why_no_netlist(design_);
    if (!cause) return netlist_engine();
    context_.notice("this runs in Verilator, which is far slower than a netlist: " + *cause);
    return rtl;
  }

  EngineKind runnable(EngineKind kind) const {
    require_runs_core(kind, design_);
    require_available(kind);
    return kind;
  }

  void require_hardware_is_run(const Engines& engines) const {
    if (hardware_.is_built_in || std::ranges::any_of(engines, reads_rtl)) return;
    throw InputError{"{} the rtl and netlist engines, which this run does not use",
                     hardware_.folder.empty() ? "--dut runs only on" : "--rtl-dir applies only to"};
  }

  /// The default is a function, since working it out may run Yosys or look for a GPU.
  Engines for_results(const std::function<EngineKind()>& usual) const {
    const EngineKind kind = has_named() ? named() : usual();
    require_hardware_is_run({kind});
    if (reads_rtl(kind)) {
      require_sound_rtl(design_, context_);
      require_separate_operations(design_, context_);
    }
    if (kind == tensor_core) TensorDesign{design_}.require_same_sums();
    return {runnable(kind)};
  }

  /// Our RTL and its copies stay in lock-step with the model, which checks more. A unit with a
  /// handshake may take many clocks for each operation, so it leaves Verilator sooner.
  bool prefers_netlist() const {
    const bool has_handshake = hardware_.timing == Hardware::Timing::handshake;
    if (hardware_.follows_model || hardware_.keeps_sum ||
        request_.operations < long_for_verilator / (has_handshake ? 32 : 8))
      return false;
    require_sound_rtl(design_, context_);
    const std::string& gap = audit_rtl(design_, context_).readings.gap;
    if (gap.empty()) return fastest_for_rtl() != rtl;
    context_.notice(fmt::format(
        "this runs in Verilator, because of the design's assertions or other code for a "
        "simulator: {}. '--engine netlist' is far faster, and leaves that code unchecked",
        gap));
    return false;
  }

  Engines usual_comparison() const {
    if (prefers_netlist()) return {netlist_engine()};
    const UserCore* core = design_.user_core.get();
    // rtl/ has no module for some units, and can't hold a wide core that came only as C.
    const bool lacks_rtl = (design_.unit != nullptr && !design_.unit->has_rtl()) ||
                           (core != nullptr && core->wide && core->verilog.empty());
    if (hardware_.is_parameterised && lacks_rtl) return {model, golden()};
    return {model, rtl, golden()};
  }

  /// What these engines are compared with, if they are not enough by themselves.
  std::optional<EngineKind> reference_for(const Engines& engines) const {
    const EngineKind first = engines.front();
    if (engines.size() == 1 && is_netlist(first)) return reference_beside(first, design_);
    if (engines.size() == 1 && (first == systemc || first == tensor_core)) return golden();
    // Engines that all run a DUT would only compare it with itself.
    if (!hardware_.follows_model && std::ranges::all_of(engines, reads_rtl)) return golden();
    if (engines.size() > 1) return std::nullopt;
    throw InputError{"one engine has nothing to be compared with: name two, or give --vectors"};
  }

  Engines for_comparison() const {
    for (const EngineKind kind : request_.named) {
      if (std::ranges::count(request_.named, kind) > 1)
        throw InputError{"--engines names {} twice", to_string(kind)};
    }
    Engines engines = has_named() ? request_.named : usual_comparison();
    require_hardware_is_run(engines);
    if (request_.work != Work::vector_file) {
      if (const auto reference = reference_for(engines)) engines.push_back(*reference);
    }
    for (const EngineKind kind : engines) runnable(kind);
    return engines;
  }

  /// The speed is that of the processor which `fastest` runs on.
  Engines for_every_input(EngineKind fastest) const {
    constexpr int quick_on_cpu = 24;
    const int bits = make_stimulus(design_, Source::all, {}).space.index_bits();
    if (!has_named() && bits > (fastest == gpu ? usual_whole_space_bits : quick_on_cpu)) return {};
    const EngineKind kind = has_named() ? named() : netlist_engine();
    if (!is_netlist(kind) || bits > usual_whole_space_bits)
      throw InputError{"--engine takes a netlist engine, for a design with at most 2^32 inputs"};
    return {runnable(kind), reference_beside(kind, design_)};
  }

  Engines for_jobs(EngineKind usual) const {
    Engines engines = has_named() ? request_.named : Engines{usual};
    for (const EngineKind kind : engines) {
      const std::string_view name = to_string(kind);
      if (kind == gpu) {
        throw InputError{
            "gpu is what every job is checked against: name only the engines to check"};
      }
      if (!has_flags(kind))
        throw InputError{"a job's digest includes the flags, and {} has none: use verify", name};
      require_runs_core(kind, design_);
      if (!hardware_.follows_model && !reads_rtl(kind))
        throw InputError{"{} would not run the --dut: name rtl or a netlist engine", name};
      if (is_netlist(kind)) require_netlist(design_);
    }
    return engines;
  }

  const EngineRequest& request_;
  const Design& design_;
  const Hardware& hardware_;
  const Context& context_;
};

void warn_once_of_compiling(const Context& context) {
  static std::atomic_flag has_warned;
  // Only a context that knows the program has anyone to tell.
  if (!gpu_status().needs_compiling || context.program.empty() || has_warned.test_and_set()) return;
  context.notice(fmt::format(
      "this build has no machine code for the {}, so the driver compiles each kernel at its first "
      "use, which can take minutes. It keeps them; building with CUDAARCHS={} avoids the wait",
      gpu_status().detail, gpu_status().architecture));
}

}  // namespace

EnginePlan plan_engines(const EngineRequest& request, const Design& design,
                        const Context& context) {
  EnginePlan plan{Planner{request, design, context}.plan()};
  if (std::ranges::any_of(plan.engines, runs_on_gpu)) warn_once_of_compiling(context);
  return plan;
}

EngineKind choose_engine(Work work, std::optional<EngineKind> named, const Design& design,
                         const Context& context) {
  EngineRequest request{work};
  if (named) request.named = {*named};
  return plan_engines(request, design, context).engine();
}

EngineKind reference_beside(EngineKind kind, const Design& design) {
  return runs_on_gpu(kind) && !needs_host_for_core(design) ? EngineKind::gpu : EngineKind::cpu;
}

}  // namespace axfp
