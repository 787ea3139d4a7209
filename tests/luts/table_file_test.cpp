#include "luts/table_file.hpp"

#include "luts/generate.hpp"
#include "luts/integer_table.hpp"
#include "luts/rom_image.hpp"
#include "luts/table_error.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

using namespace std::string_literals;

std::string encoded(CoreKind core, int mant, TableKind kind) {
  return encode_table(tabulate({core, mant}), kind);
}

TEST(TableFile, LayoutsMatchApproxTrain) {
  EXPECT_EQ(encoded(CoreKind::mitchell, 1, TableKind::approxtrain), "\x00\x01\x01\x80"s);
  EXPECT_EQ(encoded(CoreKind::mitchell, 1, TableKind::approxtrain_32bit),
            "\0\0\0\0\0\0\x40\0\0\0\x40\0\0\0\0\x80"s);
}

TEST(TableFile, TheExactCoreIsAnIntegerMultiplier) {
  const std::string bytes = encoded(CoreKind::exact, 7, TableKind::tfapprox);
  const TableFile file = parse_table(bytes, "any_3.bin", {});
  const auto entries = entries_of(*parse_integer_table(bytes, "", false).multiplier);
  ASSERT_EQ(file.kind, TableKind::tfapprox);
  for (unsigned index = 0; index < 65536; ++index) {
    ASSERT_EQ(entries[index], (index / 256) * (index % 256));
  }
  EXPECT_EQ(file.table.product(1, 2), 129U * 130);
}

TEST(TableFile, TheFirstIndexIsOperandA) {
  EXPECT_EQ(parse_table("\x00\x01\x80\x00"s, "t_1.bin", {}).table.product(0, 1), 6U);
  std::string bytes(131072, '\0');
  bytes[std::size_t{2} * (128 * 256 + 129)] = 5;
  EXPECT_EQ(parse_table(bytes, "t", {}).table.product(0, 1), 5U);
}

TEST(TableFile, MDecidesBetweenKindsOfOneSize) {
  const std::string bytes(64, '\0');
  EXPECT_EQ(parse_table(bytes, "t_3.bin", {}).kind, TableKind::approxtrain);
  EXPECT_EQ(parse_table(bytes, "t_2.bin", {}).kind, TableKind::approxtrain_32bit);
  EXPECT_EQ(parse_table(bytes, "run_20240101.bin", 2).kind, TableKind::approxtrain_32bit);
}

TEST(TableFile, EveryKindReadsBackWhatItWrote) {
  for (const auto& [kind, mant] : {std::pair{TableKind::approxtrain, 7},
                                   {TableKind::approxtrain_32bit, 9},
                                   {TableKind::tfapprox, 7}}) {
    EXPECT_EQ(parse_table(encoded(CoreKind::mbm, mant, kind), "t", mant).table,
              tabulate({CoreKind::mbm, mant}));
  }
}

TEST(TableFile, FaultsNameTheFileAndTheCause) {
  const auto fault = [](const std::string& bytes, const char* name, std::optional<int> mant = {}) {
    return error_of([&] { parse_table(bytes, name, mant); });
  };
  EXPECT_EQ(fault("", "t_1.bin"), "t_1.bin: the table is empty");
  EXPECT_THAT(fault("\0\0\0"s, "t_1.bin"), HasSubstr("wrong size: 3 bytes"));
  EXPECT_THAT(fault("\0\0\0\0\0"s, "t_1.bin"), HasSubstr("wrong size: 5 bytes"));
  EXPECT_THAT(fault(std::string(65536, '\0'), "t_8.bin"), HasSubstr("wrong size"));
  EXPECT_THAT(fault("\0\0\0\0"s, "t.bin"), HasSubstr("--mant"));
  EXPECT_THAT(fault("\0\0\0\0"s, "t_1.bin", 2), HasSubstr("contradicts"));
  EXPECT_THAT(fault("\0\0\0\0"s, "t_12.bin"), HasSubstr("out of range"));
  EXPECT_THAT(fault("\0\0\2\0"s, "t_1.bin"), HasSubstr("stray bits 0x2 in entry (i = 1, j = 0)"));
}

TEST(TableFile, NoBitIsLostInWriting) {
  EXPECT_THAT(error_of([] { encoded(CoreKind::exact, 1, TableKind::approxtrain); }),
              HasSubstr("can't hold 1 of these 4"));
  EXPECT_THAT(error_of([] { tabulate({CoreKind::lmul, 7}); }), HasSubstr("reach 4"));
}

TEST(TableError, MitchellIsLowByAtMostANinth) {
  const TableError error = measure_error(tabulate({CoreKind::mitchell, 7}));
  EXPECT_DOUBLE_EQ(error.max_rel, 1.0 / 9);
  EXPECT_EQ(error.worst_i, 64U);
  EXPECT_DOUBLE_EQ(error.bias, -error.mred);
  EXPECT_NEAR(error.mred, 0.038485, 1e-6);
}

TEST(RomImage, IsNarrowWhereItCanBe) {
  EXPECT_EQ(rom_image(tabulate({CoreKind::mitchell, 1})), "0\n1\n1\n2\n");
  EXPECT_EQ(rom_image(tabulate({CoreKind::exact, 1})), "4\n6\n6\n9\n");
}

}  // namespace
}  // namespace axfp::test
