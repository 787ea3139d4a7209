// What the benchmarks of matrix products on host and GPU share.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "bench/harness.hpp"
#include "luts/generate.hpp"
#include "tensor/matmul/matmul.hpp"

namespace axfp::bench {

/// Normally distributed, with a sixteenth of them zero, and cut to bf16's precision.
inline std::vector<float> bell_values(std::size_t count, unsigned seed) {
  std::mt19937 random{seed};
  std::normal_distribution<float> normal;
  std::vector<float> values(count);
  for (float& value : values) {
    const std::uint32_t kept = random() % 16 == 0 ? 0 : 0xFFFF0000;
    value = std::bit_cast<float>(std::bit_cast<std::uint32_t>(normal(random)) & kept);
  }
  return values;
}

inline std::vector<std::uint16_t> as_bf16(const std::vector<float>& values) {
  std::vector<std::uint16_t> halves(values.size());
  std::ranges::transform(values, halves.begin(), [](float value) {
    return static_cast<std::uint16_t>(std::bit_cast<std::uint32_t>(value) >> 16);
  });
  return halves;
}

inline MatrixProduct square_product(const std::uint16_t* a, const std::uint16_t* b, float* result,
                                    std::int64_t size) {
  const MatrixLayout layout{{}, {{size, size}}, {{size, 1}}};
  return {{a, bf16, layout}, {b, bf16, layout}, {}, result, layout};
}

/// A built-in core of bf16; "table", which is ApproxTrain's kind; "integer-table", an 8 x 8
/// multiplier with 16-bit products; "hopper"; or "bf16-sums".
inline MatrixUnit matrix_unit(const std::string& name, EngineKind engine) {
  if (name == "hopper") {
    return {design_of("dot --format bf16 --like hopper"),
            {Rounding::zero, Denormals::allow},
            engine,
            context()};
  }
  Design design = design_of("dot --format bf16");
  if (name == "table") {
    design.core = Core{tabulate({CoreKind::mbm, 7})};
  } else if (name == "integer-table") {
    design.core = Core{tabulate({CoreKind::drum, 7})};
  } else if (name == "bf16-sums") {
    design.out_format = bf16;
  } else {
    design.core = {parse_core(name), 7};
  }
  return {design, {}, engine, context()};
}

}  // namespace axfp::bench
