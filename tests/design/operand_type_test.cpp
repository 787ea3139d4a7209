#include "design/match_rule.hpp"
#include "design/operand_text.hpp"
#include "design/real.hpp"
#include "support/error.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

constexpr OperandType int8 = OperandType::integer(8, true);
constexpr OperandType uint64 = OperandType::integer(64, false);
constexpr OperandType e8m0 = OperandType::e8m0();
constexpr OperandType ue4m3 = OperandType::ue4m3();

std::uint64_t parsed(const char* text, OperandType type) {
  return parse_operand(text, type, false, context());
}

double value_of(OperandType type, std::uint64_t bits) {
  return mpfr_get_d(to_real(type, bits).get(), MPFR_RNDN);
}

TEST(OperandTypes, IntegersAreReadExactlyOrRefused) {
  EXPECT_EQ(parsed("-128", int8), 0x80U);
  EXPECT_EQ(parsed("+127", int8), 0x7FU);
  EXPECT_EQ(parsed("0xFF", int8), 0xFFU);
  EXPECT_EQ(parsed("18446744073709551615", uint64), UINT64_MAX);
  for (const char* text : {"128", "-129", "1.5", "0x100", "-0x1", "", "nan"})
    EXPECT_THROW(parsed(text, int8), InputError) << text;
  EXPECT_THROW(parsed("-1", uint64), InputError);
  EXPECT_EQ(value_of(int8, 0xFE), -2);
  EXPECT_EQ(value_of(uint64, std::uint64_t{1} << 63), 0x1p63);
}

TEST(OperandTypes, ScalesAreReadExactlyOrRefused) {
  EXPECT_EQ(parsed("0.25", e8m0), 125U);
  EXPECT_EQ(parsed("0x1p-127", e8m0), 0U);
  EXPECT_EQ(parsed("nan", e8m0), 0xFFU);
  EXPECT_EQ(parsed("448", ue4m3), 0x7EU);
  for (const char* text : {"3", "0", "-1", "inf"})
    EXPECT_THROW(parsed(text, e8m0), InputError) << text;
  EXPECT_THROW(parsed("-1", ue4m3), InputError);
  EXPECT_EQ(value_of(ue4m3, 0xFE), 448);
}

TEST(OperandTypes, EachHasItsOneAndItsClasses) {
  for (const OperandType type : {OperandType{bf16}, int8, uint64, e8m0, ue4m3})
    EXPECT_EQ(value_of(type, type.one()), 1) << to_string(type);
  EXPECT_EQ(operand_classes(int8, 0U), class_bit(OperationClass::zero));
  EXPECT_EQ(operand_classes(int8, 0xFFU), 0U);
  EXPECT_EQ(operand_classes(e8m0, 0U), 0U);
  EXPECT_EQ(operand_classes(e8m0, 0xFFU), class_bit(OperationClass::nan));
  EXPECT_EQ(operand_classes(ue4m3, 0x81U), class_bit(OperationClass::subnormal));
  EXPECT_EQ(operand_classes(OperandType::bits(8), 0U), 0U);
}

}  // namespace
}  // namespace axfp::test
