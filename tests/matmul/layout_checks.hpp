// Checks of how matrices are read and written, for the host's kernels and the card's.
#pragma once

#include <cstring>

#include "matmul/convolution.hpp"
#include "matmul/values.hpp"
#include "tests/matmul/examples.hpp"

namespace axfp::test {

inline void expect_any_layout_and_type(EngineKind engine) {
  std::mt19937 random{5};
  const std::vector<float> values = random_values(4000, Values::wild, random);
  for (const char* words : {"--format e4m3fn --denorm allow", "--format bf16 --core mitchell"}) {
    const DotCase dot{words};
    for (const Format type : {fp64, fp32, bf16, fp16, e4m3fn, parse_format("e5m2fnuz")}) {
      const std::size_t bytes = type.width() / 8;
      std::vector<std::byte> stored(values.size() * bytes);
      for (std::size_t k = 0; k < values.size(); ++k) {
        // Just above a tie of bf16, which rounding through fp32 would turn into one.
        const double wide = k % 9 == 0 ? 1 + 0x1p-8 + 0x1p-40 : values[k];
        const auto bits = std::bit_cast<std::uint64_t>(wide);
        const std::uint64_t own = type == fp64 ? bits : matmul::converted(fp64, bits, 0, type);
        std::memcpy(&stored[k * bytes], &own, bytes);
      }
      // Reversed, broadcast and sliced operands, and a transposed result with gaps.
      const auto run = [&](EngineKind kind) {
        std::vector<float> results(2 * 6 * 5 * 35, 777);
        unit_of(dot, kind).multiply(
            {{&stored[2000 * bytes], type, {{{2, 0}, {3, 300}}, {{5, -1}}, {{7, -40}}}},
             {stored.data(), type, {{{2, 7}, {3, 0}}, {{7, 1}}, {{35, 14}}}},
             {stored.data(), type, {{{6, 0}}, {{5, 0}}, {{35, 1}}}},
             &results[8],
             {{{6, 350}}, {{5, -2}}, {{35, 10}}}});
        return results;
      };
      EXPECT_TRUE(same_bits(run(engine), run(EngineKind::model)))
          << words << ", " << to_string(type);
    }
  }
}

inline void expect_scaling(EngineKind engine) {
  const DotCase dot{"--format e4m3fn --core mitchell --denorm allow"};
  Example example{{1, 9, 6, 11}, Values::ordinary, true};
  example.a[0] = std::numeric_limits<float>::infinity();
  std::vector<float> wanted = example.results(unit_of(dot, EngineKind::model));
  const std::int32_t scale_a = 30;
  const std::int32_t scale_b = -12;
  for (float& value : example.a) value *= 0x1p-30F;
  for (float& value : example.b) value *= 0x1p12F;
  for (float& value : example.c) value *= 0x1p-18F;
  for (float& value : wanted) value *= 0x1p-18F;
  for (const EngineKind kind : {engine, EngineKind::model}) {
    std::vector<float> results(wanted.size());
    MatrixProduct product = example.product(results.data());
    product.a.scale = &scale_a;
    product.b.scale = &scale_b;
    unit_of(dot, kind).multiply(product);
    EXPECT_TRUE(same_bits(results, wanted)) << to_string(kind);
  }
}

inline void expect_empty_shapes(EngineKind engine) {
  const MatrixUnit unit = unit_of(DotCase{"--format bf16"}, engine);
  const Example no_steps{{2, 3, 4, 0}, Values::ordinary, true};
  EXPECT_TRUE(same_bits(no_steps.results(unit), no_steps.c));
  EXPECT_THAT(Example({2, 0, 4, 5}, Values::ordinary, false).results(unit), testing::IsEmpty());
}

struct TestTensor {
  TestTensor(std::array<std::int64_t, 4> size, std::mt19937& random) : shape{size} {
    values = random_values(size[0] * size[1] * size[2] * size[3], Values::plain, random);
    // Channels last, so that no dimension lies where a dense tensor has it.
    strides = {size[1] * size[2] * size[3], 1, size[3] * size[1], size[1]};
  }

  float& at(std::int64_t n, std::int64_t c, std::int64_t y, std::int64_t x) {
    return values.at(n * strides[0] + c * strides[1] + y * strides[2] + x * strides[3]);
  }
  InputTensor input() const { return {values.data(), shape, strides}; }
  ResultTensor result() { return {values.data(), shape, strides}; }

  std::array<std::int64_t, 4> shape;
  std::array<std::int64_t, 4> strides{};
  std::vector<float> values;
};

/// Values have so few bits that every sum is exact, in any order.
inline void expect_convolutions(EngineKind engine) {
  const MatrixUnit unit = unit_of(DotCase{"--format bf16"}, engine);
  std::mt19937 random{9};
  for (const Convolution& convolution :
       {Convolution{}, Convolution{{2, 3}, {1, 2}, {1, 1}, 2},
        Convolution{{2, 4}, {3, 0}, {2, 2}, 4}, Convolution{{5, 1}, {0, 1}, {1, 3}, 1}}) {
    const auto [stride, padding, dilation, groups] = convolution;
    const std::int64_t height = (9 + 2 * padding[0] - 2 * dilation[0] - 1) / stride[0] + 1;
    const std::int64_t width = (8 + 2 * padding[1] - dilation[1] - 1) / stride[1] + 1;
    TestTensor input{{2, 4, 9, 8}, random};
    TestTensor filters{{8, 4 / groups, 3, 2}, random};
    TestTensor bias{{1, 8, 1, 1}, random};
    TestTensor gradient{{2, 8, height, width}, random};

    std::array found{gradient, input, filters};
    unit.multiply(
        convolution.forward(input.input(), filters.input(), bias.input(), found[0].result()));
    for (const auto& product :
         convolution.input_gradient(gradient.input(), filters.input(), found[1].result()))
      unit.multiply(product);
    unit.multiply(convolution.filter_gradient(input.input(), gradient.input(), found[2].result()));

    std::array wanted = found;
    for (TestTensor& tensor : wanted) std::ranges::fill(tensor.values, 0);
    for (std::int64_t element = 0; element < 16 * height * width; ++element) {
      const std::int64_t n = element % 2, f = element / 2 % 8;
      const std::int64_t row = element / 16 % height, column = element / 16 / height;
      wanted[0].at(n, f, row, column) = bias.values[f];
      for (std::int64_t k = 0; k < 6 * filters.shape[1]; ++k) {
        const std::int64_t c = k / 6, i = k / 2 % 3, j = k % 2;
        const std::int64_t channel = f / (8 / groups) * filters.shape[1] + c;
        const std::int64_t y = row * stride[0] - padding[0] + i * dilation[0];
        const std::int64_t x = column * stride[1] - padding[1] + j * dilation[1];
        if (y < 0 || y >= 9 || x < 0 || x >= 8) continue;
        wanted[0].at(n, f, row, column) += input.at(n, channel, y, x) * filters.at(f, c, i, j);
        wanted[1].at(n, channel, y, x) += gradient.at(n, f, row, column) * filters.at(f, c, i, j);
        wanted[2].at(f, c, i, j) += input.at(n, channel, y, x) * gradient.at(n, f, row, column);
      }
    }
    for (const int which : {0, 1, 2})
      EXPECT_EQ(found.at(which).values, wanted.at(which).values)
          << which << ", stride " << stride[0];
  }
}

}  // namespace axfp::test
