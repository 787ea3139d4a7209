#include "analysis/error/exponent_check.hpp"

#include <functional>

#include "sim/engines/engine_list.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

/// The golden reference, but with a low bit flipped in the results of some operations.
class FlawedEngine : public Engine {
 public:
  using IsFlawed = std::function<bool(const Operation&, Result)>;

  FlawedEngine(const Design& design, IsFlawed is_flawed)
      : engine_{make_engine(EngineKind::cpu, design, context())},
        is_flawed_{std::move(is_flawed)} {}

  void evaluate(OperationSpan operations, std::span<Result> results) override {
    engine_->evaluate(operations, results);
    for (std::size_t row = 0; is_flawed_ && row < results.size(); ++row)
      results[row].bits ^= is_flawed_(operations[row], results[row]) ? 4 : 0;
  }

 private:
  std::unique_ptr<Engine> engine_;
  IsFlawed is_flawed_;
};

ExponentCheck check_of(const std::string& words, Mode mode, FlawedEngine::IsFlawed is_flawed = {}) {
  const Design design = design_of(words);
  FlawedEngine engine{design, std::move(is_flawed)};
  return check_exponents(engine, design, mode);
}

constexpr Mode with_subnormals{Rounding::nearest, Denormals::allow};

TEST(ExponentCheck, FindsNothingInOurOwnUnits) {
  for (const char* words :
       {"mul --format e4m3fn --core mitchell", "mul --format e5m2fnuz --core mbm --out-format fp16",
        "mul --format e2m1fn", "mul --format e2m3 --core lmul",
        "mul --format e4m3 --core drum --mant 2", "convert --format bf16 --out-format e4m3fn",
        "cosh --format fp16"}) {
    for (const Mode mode :
         {Mode{}, with_subnormals, Mode{Rounding::up, Denormals::allow}, Mode{Rounding::zero}})
      EXPECT_TRUE(check_of(words, mode).shows_no_dependence())
          << words << ' ' << to_string(mode.rounding) << ' ' << to_string(mode.denormals);
  }
  for (const char* words :
       {"mul --format fp32 --core mitchell", "dot --like hopper --format e4m3fn",
        "dot --format fp16 --out-format fp16 --terms 4 --core mitchell"})
    EXPECT_TRUE(check_of(words, with_subnormals).shows_no_dependence()) << words;
}

TEST(ExponentCheck, FindsOnePairOfExponents) {
  EXPECT_TRUE(check_of("mul --format bf16", {}, [](const Operation& operation, Result) {
                return bf16.exponent_field(operation.operands[0]) == 254 &&
                       bf16.exponent_field(operation.operands[1]) == 3;
              }).differs);
}

TEST(ExponentCheck, FindsAnExponentOrASignInEveryUnit) {
  const auto is_large = [](const Operation& operation, Result) {
    return fp16.exponent_field(operation.operands[0]) == 22;
  };
  for (const char* words :
       {"convert --format fp16 --out-format bf16", "dot --format fp16 --terms 2"})
    EXPECT_TRUE(check_of(words, {}, is_large).differs) << words;
  const auto is_negative = [](const Operation& operation, Result) {
    return fp16.sign(operation.operands[0]);
  };
  for (const char* words : {"mul --format fp16", "cosh --format fp16"})
    EXPECT_TRUE(check_of(words, {Rounding::up}, is_negative).differs) << words;
}

TEST(ExponentCheck, CountsSubnormalResultsOnlyWhereTheyAreKept) {
  const auto is_tiny = [](const Operation&, Result result) {
    return e4m3fn.exponent_field(result.bits) == 0;
  };
  EXPECT_FALSE(check_of("mul --format e4m3fn", {}, is_tiny).differs);
  EXPECT_TRUE(check_of("mul --format e4m3fn", with_subnormals, is_tiny).differs_if_subnormal);
}

TEST(ExponentCheck, LeadsToEveryNormalProduct) {
  const Design design = design_of("mul --format e2m1fn");
  // Of 1, 1.5, 2, 3, 4 and 6, 21 ordered pairs have a product of up to 6. Each has four signs.
  EXPECT_EQ(population_after({.differs = true}, design, {}, {}).pieces.at(0).count, 4 * 21);
}

}  // namespace
}  // namespace axfp::test
