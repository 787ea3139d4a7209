#pragma once

#include <cstdint>

#include "verification/engines.hpp"

namespace axfp {

/// How many indices a thread should take at a time.
std::uint64_t cpu_block_size(EngineKind kind, const Stimulus& stimulus);

/// The digest of a range, shared among `jobs` threads. The GPU needs only one.
std::uint64_t run_digest(EngineKind kind, const Design& design, const Workspace& workspace,
                         const Stimulus& stimulus, Range range, int jobs);

}  // namespace axfp
