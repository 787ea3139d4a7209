// Checks of how matrices are read and written, for the host's kernels and the GPU's.
#pragma once

#include <cstring>

#include "tensor/matmul/convolution.hpp"
#include "tensor/matmul/values.hpp"
#include "tests/tensor/matmul/examples.hpp"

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
        const std::uint64_t own = type == fp64 ? bits : matmul::converted(wide, 0, type);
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

/// Scales that undo the powers of two by which rows and columns were multiplied.
inline void expect_given_scales(EngineKind engine) {
  const DotCase dot{"--format e4m3fn --core mitchell"};
  const matmul::Shape shape{2, 70, 35, 11};
  Example example{shape, Values::ordinary, true};
  example.a[0] = std::numeric_limits<float>::infinity();
  std::vector<float> wanted = example.results(unit_of(dot, EngineKind::model));
  std::vector<std::int32_t> of_a(shape.batch * shape.rows);
  std::vector<std::int32_t> of_b(shape.batch * shape.columns);
  std::ranges::generate(of_a, [n = 0]() mutable { return n++ % 41 - 10; });
  std::ranges::generate(of_b, [n = 0]() mutable { return 5 - n++ % 23; });
  const auto divide = [](float& value, int scale) { value = std::ldexp(value, -scale); };
  for (std::int64_t n = 0; n < std::ssize(example.a); ++n)
    divide(example.a[n], of_a[n / shape.depth]);
  for (std::int64_t n = 0; n < std::ssize(example.b); ++n)
    divide(example.b[n], of_b[n / shape.columns / shape.depth * shape.columns + n % shape.columns]);
  for (std::int64_t n = 0; n < shape.elements(); ++n) {
    const std::int64_t row = n / shape.columns;
    const int both = of_a[row] + of_b[row / shape.rows * shape.columns + n % shape.columns];
    divide(example.c[n], both);
    divide(wanted[n], both);
  }
  for (const EngineKind kind : {engine, EngineKind::model}) {
    std::vector<float> results(wanted.size());
    MatrixProduct product = example.product(results.data());
    product.a.scales = of_a.data();
    product.b.scales = of_b.data();
    unit_of(dot, kind).multiply(product);
    EXPECT_TRUE(same_bits(results, wanted)) << to_string(kind);
  }
}

/// Wild values bring late addends, lines of zeros, and NaNs that a format lacks.
inline void expect_found_scales(EngineKind engine) {
  for (const char* words :
       {"--format e4m3fn", "--format e2m1fn", "--format e5m2 --out-format fp16 --terms 4",
        "--format e4m3fn --like hopper --overflow saturate", "--format bf16 --core mbm"}) {
    const DotCase dot{words};
    for (const matmul::Shape& shape : {matmul::Shape{2, 67, 5, 3}, matmul::Shape{1, 3, 34, 40}}) {
      const Example example{shape, Values::wild, true};
      for (const Scaling scaling : {Scaling::tensor, Scaling::row}) {
        EXPECT_TRUE(
            same_bits(example.results(unit_of(dot, engine), {.scaling = scaling}),
                      example.results(unit_of(dot, EngineKind::model), {.scaling = scaling})))
            << words;
      }
    }
  }
}

inline void expect_saturated_operands(EngineKind engine) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  Example example{{1, 4, 1, 1}, Values::plain, true};
  example.a = {1e6, -1e6, infinity, 0};
  example.b = {0.5};
  example.c = {0, 0, 0, -1e6};
  const auto results = [&](const std::string& format) {
    const DotCase dot{"--out-format fp16 --overflow saturate --format " + format};
    return example.results(unit_of(dot, engine));
  };
  EXPECT_THAT(results("e4m3fn"), testing::ElementsAre(224, -224, 224, -65504));
  // An infinity is one of this format's values, so it is the sum that saturates.
  EXPECT_THAT(results("e5m2"), testing::ElementsAre(28672, -28672, 65504, -65504));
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
