#pragma once

#include <cstdint>

namespace axfp {

/// By their operands. All but fp16_sums add into fp32. The 8-bit ones are wgmma, the others mma.
enum class TensorInstruction : std::uint8_t { fp16, bf16, tf32, fp16_sums, e4m3fn, e5m2 };

}  // namespace axfp
