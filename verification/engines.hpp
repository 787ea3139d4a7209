#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "engine/comparison.hpp"
#include "sim/netlist/netlist.hpp"
#include "sim/plugin_builder.hpp"

namespace axfp {

enum class EngineKind : std::uint8_t { model, rtl, cpu, gpu, systemc, netlist_cpu, netlist_gpu };

inline constexpr std::array all_engines{
    EngineKind::model,   EngineKind::rtl,         EngineKind::cpu,        EngineKind::gpu,
    EngineKind::systemc, EngineKind::netlist_cpu, EngineKind::netlist_gpu};

std::string_view to_string(EngineKind kind);
/// "netlist" is netlist-gpu where a GPU works, else netlist-cpu.
EngineKind parse_engine(std::string_view text);

/// The name, and the card or instruction set that it runs on.
std::string describe(EngineKind kind);

constexpr bool is_netlist(EngineKind kind) {
  return kind == EngineKind::netlist_cpu || kind == EngineKind::netlist_gpu;
}

constexpr bool runs_on_gpu(EngineKind kind) {
  return kind == EngineKind::gpu || kind == EngineKind::netlist_gpu;
}

/// The golden reference on the same processor.
constexpr EngineKind reference_beside(EngineKind kind) {
  return runs_on_gpu(kind) ? EngineKind::gpu : EngineKind::cpu;
}

/// gpu where one works, else cpu.
EngineKind golden_engine();

std::unique_ptr<Engine> make_engine(EngineKind kind, const Design& design,
                                    const Workspace& workspace);
std::unique_ptr<NetlistEngine> make_netlist_engine(EngineKind kind, const Design& design,
                                                   Netlist datapath, const Cache& cache);
std::unique_ptr<NetlistEngine> make_netlist_engine(EngineKind kind, const Design& design,
                                                   const Workspace& workspace);

}  // namespace axfp
