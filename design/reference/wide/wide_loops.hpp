// The golden reference for a wide core, which only the host can call.
#pragma once

#include "design/reference/simd/loops.hpp"
#include "design/result_chunk.hpp"

namespace axfp::reference::wide {

/// As simd::evaluate, for std::uint32_t and std::uint64_t.
template <class Bits>
void evaluate(const Spec& spec, const WideCore& core, Mode mode, simd::OperandChunk<Bits> chunk,
              ResultChunk<Bits>& results);

}  // namespace axfp::reference::wide
