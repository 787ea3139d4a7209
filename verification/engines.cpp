#include "verification/engines.hpp"

#include "engine/model_engine.hpp"
#include "gpu/gpu_engine.hpp"
#include "gpu/netlist_engine.hpp"
#include "sim/netlist/datapath.hpp"
#include "sim/netlist/ptx.hpp"
#include "sim/rtl_engine.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "verification/cpu_engine.hpp"
#include "verification/netlist_cpu_engine.hpp"
#include "verification/simd/kernels.hpp"
#include "verification/systemc_engine.hpp"

namespace axfp {

std::string_view to_string(EngineKind kind) {
  switch (kind) {
    case EngineKind::model: return "model";
    case EngineKind::rtl: return "rtl";
    case EngineKind::cpu: return "cpu";
    case EngineKind::gpu: return "gpu";
    case EngineKind::systemc: return "systemc";
    case EngineKind::netlist_cpu: return "netlist-cpu";
    default: return "netlist-gpu";
  }
}

EngineKind parse_engine(std::string_view text) {
  if (text == "netlist")
    return gpu_status().works ? EngineKind::netlist_gpu : EngineKind::netlist_cpu;
  std::string names;
  for (const EngineKind kind : all_engines) {
    if (text == to_string(kind)) return kind;
    names.append(to_string(kind)).append(", ");
  }
  throw InputError{"unknown engine '{}': use {}or netlist", excerpt(text), names};
}

std::string describe(EngineKind kind) {
  if (kind == EngineKind::cpu) return fmt::format("cpu ({})", reference::simd::target_name());
  if (kind == EngineKind::gpu) return fmt::format("gpu ({})", gpu_status().detail);
  if (kind == EngineKind::netlist_cpu) return "netlist-cpu (datapath only)";
  if (kind == EngineKind::netlist_gpu) {
    return fmt::format("netlist-gpu ({}, datapath only)", gpu_status().detail);
  }
  return std::string{to_string(kind)};
}

EngineKind golden_engine() { return gpu_status().works ? EngineKind::gpu : EngineKind::cpu; }

std::unique_ptr<Engine> make_engine(EngineKind kind, const Design& design,
                                    const Workspace& workspace) {
  if (kind != EngineKind::rtl && !is_netlist(kind))
    require_products(design, fmt::format("the {} engine", to_string(kind)));
  switch (kind) {
    case EngineKind::model: return make_model_engine(design);
    case EngineKind::rtl: return make_rtl_engine(design, workspace);
    case EngineKind::cpu: return make_cpu_engine(design);
    case EngineKind::gpu: return make_gpu_engine(design);
    case EngineKind::systemc: return make_systemc_engine(design);
    default: return make_netlist_engine(kind, design, workspace);
  }
}

std::unique_ptr<NetlistEngine> make_netlist_engine(EngineKind kind, const Design& design,
                                                   const Workspace& workspace) {
  if (runs_on_gpu(kind)) require_gpu();
  return make_netlist_engine(kind, design, obtain_datapath(design, workspace),
                             Cache{workspace.cache});
}

std::unique_ptr<NetlistEngine> make_netlist_engine(EngineKind kind, const Design& design,
                                                   Netlist datapath, const Cache& cache) {
  if (kind == EngineKind::netlist_cpu) return make_cpu_netlist_engine(design, std::move(datapath));
  const SliceLayout layout = slice_layout(design);
  return make_gpu_netlist_engine(
      design, layout, obtain_gpu_code(to_ptx(datapath, layout), gpu_status().architecture, cache));
}

}  // namespace axfp
