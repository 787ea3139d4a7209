// The dot unit's loop. It has a file of its own, so that it compiles beside the others.
#pragma once

#include "design/reference/simd/kernels.hpp"

namespace axfp::reference::simd {

/// As evaluate, for a built-in core or a table. Every format of this unit fits 32 bits.
void evaluate_dot(const SimdDesign& design, Mode mode, OperandChunk<std::uint32_t> chunk,
                  ResultChunk<std::uint32_t>& results);

}  // namespace axfp::reference::simd
