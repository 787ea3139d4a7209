// The matrix products on which every engine and kernel is compared with the model.
#pragma once

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <functional>
#include <limits>
#include <random>

#include "sim/engines/engine_list.hpp"
#include "support/text.hpp"
#include "tensor/matmul/matmul.hpp"
#include "tensor/matmul/shape.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {

/// A dot design and its mode. A last word "rough" asks for a table with zeros and products below 1,
/// and a first word "promote=N" for that setting.
struct DotCase {
  explicit DotCase(const std::string& given) : words{given} {
    const bool promotes = given.starts_with("promote=");
    if (promotes) settings.promote = std::stoi(given.substr(given.find('=') + 1));
    const std::string options = promotes ? given.substr(given.find(' ') + 1) : given;
    const bool is_rough = options.ends_with(" rough");
    const std::string rest = options.substr(0, is_rough ? options.rfind(' ') : options.size());
    const LoadedDesign loaded = loaded_design_of("dot " + rest);
    design = loaded.design;
    mode = loaded.modes.base;
    if (is_rough) design.core = rough_core();
  }

  std::string words;
  Design design;
  Mode mode;
  MatmulSettings settings;
};

/// Between them they reach every form of product, kind of table, way of summing and direction.
inline const std::vector<std::string> tuned_designs{
    "--format bf16",
    "--format fp32 --denorm allow",
    "--format fp16 --core drum --mant 5 --denorm allow",
    "--format bf16 --core mitchell",
    "--format bf16 --core lmul --denorm allow",
    "--format fp32 --core lmul --overflow saturate",
    "--format e4m3fn --out-format fp16 --overflow saturate",
    "--format bf16 --core mbm",
    "--format bf16 --core acc --denorm allow",
    "--format bf16 --core mbm --tininess before",
    "--format e4m3fnuz --core mbm --denorm allow",
    "--format bf16 rough",
    "--format e5m8 --core mbm",
    "--format bf16 --like hopper",
    "--format fp16 --like hopper --core mitchell",
    "--format bf16 --like ampere --core lmul",
    "--format bf16 --like hopper --core mbm",
    "--format e4m3fn --like hopper",
    "--format fp16 --like volta --out-format fp16",
    "--format bf16 --terms 3 --align 7 --round zero",
    "--format fp32 --terms 5 --align 40 --align-floor -3 --round up",
    "--format bf16 --out-format bf16 --core mitchell",
    "--format bf16 --out-format bf16 --round odd --tininess before",
    "--format bf16 --terms 4 --round down --denorm allow rough",
    "--format e4m3fn --out-format fp16 --terms 2 --round away --denorm allow",
    "--format e2m1fn --out-format e5m2fnuz --round down --denorm allow",
    "--format fp32 --terms 32 --keep 9 --round zero",
    "--format bf16 --terms 8 --denorm allow",
    "--format fp32 --round zero --denorm allow",
    "--format e4m3fn --terms 4 --round up --out-format e4m3",
    "--format fp32 --core mbm",
    "--format fp16 --core mbm --round up --denorm allow",
    "--format tf32 --core mbm --terms 4 --align 20 --round zero --denorm allow",
    "--format bf16 --core mbm --round zero",
    "--format bf16 --core mitchell --round down",
    "--format fp16 --core fp16_1000",
    "--format e8m11 --core acc --round zero --denorm allow",
    "--format bf16 --out-format bf16 --core mbm --denorm allow",
    "--format bf16 --out-format bf16 --core lmul --tininess before",
    "--format bf16 --out-format fp16 --denorm allow",
    "--format fp16 --out-format fp16 --core mitchell",
    "--format fp16 --out-format fp16 --product-format fp16",
    "--format fp32 --product-format fp32",
    "--format bf16 --product-format bf16 --core mbm --denorm allow",
    "--format fp32 --product-format fp32 --core lmul --out-format bf16 --denorm allow",
    "--format bf16 --product-format fp16 --out-format bf16 --tininess before",
    "--format bf16 --terms 3 --product-format e4m3fn --core mbm --round down --overflow saturate",
    "--format bf16 --format-b e4m3fn --core drum",
    "--format e2m1fn --format-b e5m2 --terms 4 --align 6 --core lmul",
    "--format e4m3fn --format-b e5m2 --like hopper --core mbm",
    "promote=64 --format e4m3fn --like hopper",
    "promote=5 --format bf16 --core mbm",
    "promote=6 --format fp16 --out-format fp16 --terms 3 --overflow saturate",
    "--format mxfp8",
    "--format mxfp8_e5m2 --round down",
    "--format mxfp8 --format-b mxfp4 --like blackwell",
    "--format mxfp6 --core mitchell --align 9 --terms 64",
    "--format mxfp6_e3m2 --format-b mxfp8 --core mbm --out-format bf16 --denorm ftz",
    "--format mxfp4 --like blackwell",
    "--format mxfp8 --block 6 --terms 12 --group 3 --align 20 --core lmul",
    "promote=32 --format nvfp4",
    "--format nvfp4 --like blackwell",
    "--format nvfp4 --core mitchell --align 5 --round away",
    "--format e4m3fnuz --block 8 --terms 16 --scale-format ue4m3 rough"};

inline const std::vector<std::string> untuned_designs{
    "--format fp32 --core acc", "--format bf16 --terms 2 --align 60",
    "--format bf16 --align 20 rough", "promote=8 --format mxfp6 --block 2 --terms 4 --align 60"};

/// One for each kind of kernel.
inline const std::vector<std::string> network_designs{
    "--format bf16 --core mbm", "--format bf16 --core lmul", "--format bf16 rough",
    "--format bf16 --like hopper", "--format bf16 --out-format bf16"};

enum class Values : std::uint8_t {
  /// As in a network: bell-shaped, with many zeros.
  ordinary,
  /// Few bits, so sums cancel, tie and end as zeros of either sign.
  plain,
  /// Products and sums straddle the smallest normal result.
  tiny,
  /// A few are subnormal, huge, infinite or NaN.
  wild,
};

inline constexpr std::array all_values{Values::ordinary, Values::plain, Values::tiny, Values::wild};

inline std::vector<float> random_values(std::int64_t count, Values kind, std::mt19937& random,
                                        int tiny_exponent = -63) {
  using Limits = std::numeric_limits<float>;
  constexpr std::array strange{Limits::infinity(), Limits::quiet_NaN(), Limits::max(),
                               Limits::min(),      0x1p-130F,           0x1.8p126F,
                               0x1.8p30F,          0x1.4p-110F,         0x1p-70F};
  std::normal_distribution<float> normal;
  std::vector<float> values(count);
  for (float& value : values) {
    const bool has_few_bits = kind == Values::plain || (kind == Values::tiny && random() % 2 == 0);
    value = has_few_bits ? static_cast<float>(random() % 4) / 2 : normal(random);
    if (random() % 4 == 0) value = 0;
    if (kind == Values::tiny)
      value = std::ldexp(value, tiny_exponent - (random() % 2 == 0 ? 0 : 12));
    if (kind == Values::wild && random() % 40 == 0) value = strange.at(random() % strange.size());
    if (random() % 2 == 0) value = -value;
  }
  return values;
}

inline MatrixLayout row_major(std::int64_t batch, std::int64_t rows, std::int64_t columns) {
  return {{{batch, rows * columns}}, {{rows, columns}}, {{columns, 1}}};
}

struct Example {
  Example(const matmul::Shape& size, Values kind, bool has_c, Format out = fp32) : shape{size} {
    std::mt19937 random{static_cast<unsigned>(size.elements() + size.depth)};
    const int least = out.min_exponent();
    a = random_values(size.batch * size.rows * size.depth, kind, random, least / 2);
    b = random_values(size.batch * size.depth * size.columns, kind, random, least - least / 2);
    if (has_c) c = random_values(size.elements(), kind, random, least + 1);
  }

  MatrixProduct product(float* result) const {
    const MatrixLayout layout = row_major(shape.batch, shape.rows, shape.columns);
    return {{a.data(), fp32, row_major(shape.batch, shape.rows, shape.depth)},
            {b.data(), fp32, row_major(shape.batch, shape.depth, shape.columns)},
            {c.empty() ? nullptr : c.data(), fp32, layout},
            result,
            layout};
  }

  template <class Unit>
  std::vector<float> results(Unit&& unit, const MatmulOptions& options = {}) const {
    std::vector<float> values(shape.elements(), 777);
    unit.multiply(product(values.data()), options);
    return values;
  }

  matmul::Shape shape;
  std::vector<float> a;
  std::vector<float> b;
  std::vector<float> c;
};

inline MatrixUnit unit_of(const DotCase& dot, EngineKind engine) {
  return {dot.design, dot.mode, engine, context(), dot.settings};
}

inline testing::AssertionResult same_bits(const std::vector<float>& found,
                                          const std::vector<float>& wanted) {
  if (found.size() != wanted.size()) return testing::AssertionFailure() << "the sizes differ";
  const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
  for (std::size_t k = 0; k < found.size(); ++k) {
    if (bits(found[k]) == bits(wanted[k])) continue;
    return testing::AssertionFailure()
           << fmt::format("element {} is {:08x}, not {:08x}", k, bits(found[k]), bits(wanted[k]));
  }
  return testing::AssertionSuccess();
}

/// Calls check(example, the model's results) for each kind of values in each shape.
inline void for_each_example(
    const DotCase& dot, const std::vector<matmul::Shape>& shapes,
    const std::function<void(const Example&, const std::vector<float>&)>& check) {
  const MatrixUnit model = unit_of(dot, EngineKind::model);
  for (std::size_t number = 0; number < shapes.size(); ++number) {
    for (const Values kind : all_values) {
      SCOPED_TRACE(
          fmt::format("{}: shape {}, values {}", dot.words, number, static_cast<int>(kind)));
      const Example example{shapes[number], kind, number % 2 == 0, dot.design.out_format};
      check(example, example.results(model));
    }
  }
}

}  // namespace axfp::test
