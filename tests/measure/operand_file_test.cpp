#include "measure/operand_file.hpp"

#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

using namespace std::string_literals;

std::string npy(const std::string& type, const std::string& shape, const std::string& data,
                const std::string& by_column = "False") {
  const std::string header =
      "{'descr': '" + type + "', 'fortran_order': " + by_column + ", 'shape': " + shape + ", }\n";
  return "\x93NUMPY\x01\0"s + static_cast<char>(header.size()) + '\0' + header + data;
}

/// The file's operations in fp16, operand after operand.
std::vector<std::uint64_t> operands_in(const std::string& bytes, const std::string& unit = "mul",
                                       std::uint64_t samples = 100) {
  const ScratchFolder folder;
  write_file(folder / "data", bytes);
  const Design design = design_of(unit + " --format fp16");
  const Population population =
      OperandFile{folder / "data", context()}.population(design, {}, {samples});
  std::vector<std::uint64_t> operands;
  for (std::uint64_t k = 0; k < population.pieces.at(0).count; ++k) {
    for (int column = 0; column < population.stimulus.columns; ++column)
      operands.push_back(population.own(k, column));
  }
  return operands;
}

TEST(OperandFile, TwoColumnsArePairsInAnyForm) {
  for (const std::string& bytes :
       {"1 2\n-1.5 0.5"s, "\xEF\xBB\xBFweight;input\r\n1.0;2e0\r\n\r\n-0x1.8p0;+.5 # note\r\n"s,
        npy("<f2", "(2, 2)", "\0\x3C\0\x40\0\xBE\0\x38"s),
        npy(">f2", "(2, 2)", "\x3C\0\xBE\0\x40\0\x38\0"s, "True"),
        npy("<f4", "(2, 2)", "\0\0\x80\x3F\0\0\0\x40\0\0\xC0\xBF\0\0\0\x3F"s)}) {
    EXPECT_THAT(operands_in(bytes), testing::ElementsAre(0x3C00, 0x4000, 0xBE00, 0x3800));
  }
}

TEST(OperandFile, WholeNumbersArePairsWhereNoCommaCanBeDecimal) {
  for (const char* text :
       {"a,b\n1,2\n", "1, 2\n", "1,2.0\n", "\"1\",\"2\"\n", "1\t\t2\n", "\t1 2\n"})
    EXPECT_THAT(operands_in(text), testing::ElementsAre(0x3C00, 0x4000)) << text;
  EXPECT_THAT(operands_in("1,2\n\uFEFF1,-2\n"),
              testing::ElementsAre(0x3C00, 0x4000, 0x3C00, 0xC000));
}

TEST(OperandFile, OneColumnIsAPool) {
  EXPECT_THAT(operands_in("1\n2\n"),
              testing::ElementsAre(0x3C00, 0x3C00, 0x3C00, 0x4000, 0x4000, 0x3C00, 0x4000, 0x4000));
  EXPECT_THAT(operands_in("1\n2\n", "mul", 3),
              AllOf(testing::SizeIs(6), testing::Each(testing::AnyOf(0x3C00, 0x4000))));
  EXPECT_THAT(operands_in(npy("<f8", "(1, 1, 1)", "\0\0\0\0\0\0\xF0\x3F"s), "cosh"),
              testing::ElementsAre(0x3C00));
}

TEST(OperandFile, FaultsNameTheCause) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"1 2\n3\n", "data:2: 1 column, but the first row has 2"},
      {"1,5;2,5\n", "data:1: 4 columns"},
      {"1,5\n-2,25\n", "'1,5' and the rows after it may be pairs, or numbers with a decimal comma"},
      {"weight, kg\n1,5;\n1.234,5;\n", "decimal comma"},
      {"1,234.5\n", "decimal comma"},
      {"a,b\n\"1,5\"\n", "data:2: '1,5' is one number"},
      {"2\n1,5\n", "data:2: 2 columns, but the first row has 1"},
      {"1\t\n\t2\n", "data:2: a cell is empty"},
      {"a\tb\n1\t\n", "data:2: a cell is empty"},
      {"a,b\n1.5,\n", "data:2: a cell is empty"},
      {"a\tb\tc\n1\t\t2\n", "data:2: a cell is empty"},
      {"\tweight\n0\t1.5\n", "data:2: the header has no name for column 1"},
      {"\xFF\xFE"s + "1\0"s, "byte-order mark"},
      {"1\r\n2x\r\n", "data:2: '2x' is no value"},
      {"0x3C00\n", "is no value"},
      {"a,b\n", "no values"},
      {npy("<i4", "(1,)", "abcd"), "float16, float32 or float64"},
      {npy("<f4", "(2,)", "abcd"), "needs 8 bytes"},
      {npy("<f4", "(4294967296, 4294967296)", ""), "bytes of data"},
      {npy("<f4", "(1,)", "abcd").substr(0, 20), "cut short"},
  };
  for (const auto& fault : faults)
    EXPECT_THAT(error_of([&] { operands_in(fault.first); }), HasSubstr(fault.second));
  EXPECT_THAT(error_of([] { operands_in("1 2\n", "cosh"); }), HasSubstr("takes 1 column"));
}

}  // namespace
}  // namespace axfp::test
