// A key for cached verdicts, which changes when the RTL or the tools that build it do.
#pragma once

#include <string>

#include "design/design.hpp"
#include "sim/engines/engine_list.hpp"
#include "support/context.hpp"

namespace axfp {

/// What an engine's verdict on a design rests on, beside the design's options, its products and the
/// program: every file of its RTL, and the versions of the tools whose build runs. On a host
/// without the tools those are the cached build's. Empty for an engine that reads no RTL.
std::string tools_key(const Design& design, EngineKind engine, const Context& context);

}  // namespace axfp
