#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "engine/engine.hpp"
#include "sim/plugin_builder.hpp"

namespace axfp {

enum class EngineKind : std::uint8_t { model, rtl, cpu, gpu };

inline constexpr std::array all_engines{EngineKind::model, EngineKind::rtl, EngineKind::cpu,
                                        EngineKind::gpu};

std::string_view to_string(EngineKind kind);
EngineKind parse_engine(std::string_view text);

/// The name, and the card or instruction set that it runs on.
std::string describe(EngineKind kind);

/// gpu where one works, else cpu.
EngineKind golden_engine();

std::unique_ptr<Engine> make_engine(EngineKind kind, const Design& design,
                                    const Workspace& workspace);

}  // namespace axfp
