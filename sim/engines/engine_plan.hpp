// Chooses the engines for a piece of work. Every command, every job of a plan and every call from
// Python comes here, so that each default and each refusal is written once.
//
// 1. The engines that the user named are taken, or else the default for that work and that design.
// 2. A comparison gets the golden reference, if its engines would have nothing else to agree with.
// 3. An engine is refused if it can't run the design or can't run on this machine, and so is a run
//    in which no engine would read the user's RTL.
// 4. Results that are compared with nothing are refused from RTL that has a fault.
#pragma once

#include <optional>
#include <vector>

#include "sim/engines/engine_list.hpp"

namespace axfp {

/// Verilator does a few million operations a second, so this many take about a minute.
inline constexpr double long_for_verilator = 1 << 27;

enum class Work : std::uint8_t {
  // One engine computes results.

  /// What the design should compute, whatever its hardware: by default the golden reference.
  reference,
  /// A few operations: the model, which starts at once, or for a DUT Verilator.
  few_results,
  /// The golden reference, or for a DUT the fastest engine that can run it.
  many_results,
  /// The fastest engine that can run the design's RTL.
  rtl_results,
  /// The golden reference where the arrays lie, or Verilator for the user's RTL.
  host_arrays,
  gpu_arrays,

  // Several engines are compared.

  /// The model, Verilator and the golden reference, or for a long run of a DUT its netlist and the
  /// golden reference.
  comparison,
  /// The same, but the file has results, so that one engine is enough.
  vector_file,
  /// A netlist and the golden reference on every input. If no engine is named and that would take
  /// long, the plan is empty.
  every_input,
  /// The same for each mutant that nothing else has settled.
  mutants,

  // Each engine becomes a job of a regression. It may run on another machine, so this one need not
  // have a GPU.

  verify_job,
  digest_job
};

struct EngineRequest {
  Work work = Work::comparison;
  /// The engines that the user asked for. Empty for the default.
  std::vector<EngineKind> named;
  /// How many operations a comparison has, as far as that is known.
  double operations = 0;
};

struct EnginePlan {
  std::vector<EngineKind> engines;

  /// The only engine, or the first of those that are compared.
  EngineKind engine() const { return engines.front(); }
  /// The last engine, which is the golden reference wherever the plan added that.
  EngineKind reference() const { return engines.back(); }
};

/// Throws InputError or ToolError for an engine that is refused, and RtlError for a fault in the
/// user's RTL. For a vector file whose @ lines name the units, the design needs no unit.
EnginePlan plan_engines(const EngineRequest& request, const Design& design, const Context& context);

/// The plan's engine, for work that has only one.
EngineKind choose_engine(Work work, std::optional<EngineKind> named, const Design& design,
                         const Context& context);

/// The golden reference on the same processor as this engine, or cpu for a core that only the host
/// can call. A netlist engine has that reference built in.
EngineKind reference_beside(EngineKind kind, const Design& design);

}  // namespace axfp
