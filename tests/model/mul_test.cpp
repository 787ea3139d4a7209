#include "axfp/mul.hpp"

#include <bit>
#include <cfenv>
#include <cmath>

#if defined(__x86_64__)
#include <pmmintrin.h>
#endif

#include "design/real.hpp"
#include "design/unit_accuracy.hpp"
#include "sim/engines/model_engine.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

class ExactCore : public testing::TestWithParam<std::string> {};

TEST_P(ExactCore, AgreesWithMpfrInEveryMode) {
  const Design design = design_of(GetParam());
  const Format format = design.format;
  const Operations operations = mixed_operations(design, 200'000);
  const std::vector<Result> results = results_of(*make_model_engine(design), operations);
  const auto signals = [&](std::uint64_t bits) {
    return format.is_nan(bits) && (bits & format.quiet_bit()) == 0;
  };
  for (std::size_t k = 0; k < operations.size(); ++k) {
    Operation read = operations[k];
    for (std::uint64_t* bits : {&read.operands[0], &read.operands[1]}) {
      if (read.mode.flushes() && format.exponent_field(*bits) == 0) *bits &= format.sign_mask();
    }
    const Real truth = design.unit->accuracy().true_value(design, read);
    Result expected = round_real(truth, design.out_format, read.mode);
    const bool new_nan = mpfr_nan_p(truth.get()) != 0 && !format.is_nan(read.operands[0]) &&
                         !format.is_nan(read.operands[1]);
    if (new_nan || signals(read.operands[0]) || signals(read.operands[1]))
      expected.flags = flag::invalid;
    ASSERT_EQ(results[k], expected) << describe(design, {read.mode}) << std::hex << ' '
                                    << read.operands[0] << ' ' << read.operands[1];
  }
}

INSTANTIATE_TEST_SUITE_P(Formats, ExactCore,
                         testing::Values("mul --format fp64", "mul --format fp32",
                                         "mul --format fp16", "mul --format bf16",
                                         "mul --format e4m3fn", "mul --format e2m1",
                                         "mul --format bf16 --out-format fp32",
                                         "mul --format fp64 --out-format e4m3fn"),
                         name_of);

#if defined(__x86_64__)

/// x86 with FTZ and DAZ set is what ftz means, and it too detects tininess after rounding.
template <class Float, class Bits>
Result host_product(const Operation& operation) {
  constexpr std::array directions{FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
  const volatile auto a = std::bit_cast<Float>(static_cast<Bits>(operation.operands[0]));
  const volatile auto b = std::bit_cast<Float>(static_cast<Bits>(operation.operands[1]));
  std::fesetround(directions.at(static_cast<std::size_t>(operation.mode.rounding)));
  if (operation.mode.flushes())
    _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
  std::feclearexcept(FE_ALL_EXCEPT);
  const volatile Float product = a * b;
  const auto raised = [](int exception, std::uint8_t flag) {
    return std::fetestexcept(exception) != 0 ? flag : 0;
  };
  const auto flags = static_cast<std::uint8_t>(
      raised(FE_INEXACT, flag::inexact) | raised(FE_UNDERFLOW, flag::underflow) |
      raised(FE_OVERFLOW, flag::overflow) | raised(FE_INVALID, flag::invalid));
  std::fesetenv(FE_DFL_ENV);
  return {std::bit_cast<Bits>(Float{product}), flags};
}

template <class Float, class Bits>
void expect_host_agrees(const std::string& words) {
  const Design design = design_of(words);
  const Operations operations = mixed_operations(design, 500'000);
  const std::vector<Result> results = results_of(*make_model_engine(design), operations);
  for (std::size_t k = 0; k < operations.size(); ++k) {
    Result expected = host_product<Float, Bits>(operations[k]);
    if (design.format.is_nan(expected.bits)) expected.bits = design.format.canonical_nan();
    ASSERT_EQ(results[k], expected)
        << describe(design, {operations[k].mode}) << std::hex << ' ' << operations[k].operands[0]
        << ' ' << operations[k].operands[1];
  }
}

TEST(Multiply, AgreesWithTheHostInEveryMode) {
  expect_host_agrees<float, std::uint32_t>("mul --format fp32");
  expect_host_agrees<double, std::uint64_t>("mul --format fp64");
}

#else

TEST(Multiply, AgreesWithTheHostInEveryMode) {
  GTEST_SKIP() << "only x86 has the same flushing rule";
}

#endif

/// P * 128 for fractions of 7 bits, or of fewer.
double product_of(CoreKind kind, int mant, unsigned i, unsigned j) {
  const auto operand = [&](unsigned kept) { return 0x3F80U | kept << (7 - mant); };
  const Result result = multiply({bf16, {kind, mant}, fp32}, operand(i), operand(j));
  return 128 * std::bit_cast<float>(static_cast<std::uint32_t>(result.bits));
}

TEST(Multiply, CoresFollowTheirDefinitions) {
  EXPECT_EQ(product_of(CoreKind::exact, 7, 65, 65), 193.0 * 193 / 128);
  EXPECT_EQ(product_of(CoreKind::acc, 7, 65, 65), 290);
  EXPECT_EQ(product_of(CoreKind::drum, 7, 64, 0), 193.0 * 129 / 128);
  EXPECT_EQ(product_of(CoreKind::mitchell, 7, 10, 20), 158);
  EXPECT_EQ(product_of(CoreKind::mitchell, 7, 64, 96), 320);
  EXPECT_EQ(product_of(CoreKind::mbm, 7, 0, 0), 128 + 2 + 10);
  EXPECT_EQ(product_of(CoreKind::mbm, 7, 60, 60), 128 + 132);
  EXPECT_EQ(product_of(CoreKind::mbm, 7, 64, 64), 2 * (130 + 5));
  EXPECT_EQ(product_of(CoreKind::mbm, 7, 127, 127), 2 * 254);
  EXPECT_EQ(product_of(CoreKind::lmul, 7, 127, 127), 4 * (128 + 6));
  EXPECT_EQ(product_of(CoreKind::lmul, 4, 0, 0), 128 + 16);
}

TEST(Multiply, TruncatingAnOperandIsNotInexact) {
  EXPECT_EQ(multiply({fp32, {CoreKind::exact, 7}}, 0x3F80FFFF, 0x40000000), Result{0x40000000});
}

TEST(Multiply, ATableTakesAAsItsFirstIndexAndMayGiveZero) {
  const Multiplier unit{bf16, Core{Table{1, {4, 0, 1, 15}}}};
  EXPECT_EQ(multiply(unit, 0xBF80, 0x3FC0), Result{0x8000});
  EXPECT_EQ(multiply(unit, 0x3FC0, 0x3F80), Result{0x3E80});
}

}  // namespace
}  // namespace axfp::test
