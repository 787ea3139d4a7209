#include "analysis/error/operand_file.hpp"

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

/// The file's operations operand after operand, in fp16 unless `unit` has options.
std::vector<std::uint64_t> operands_in(const std::string& bytes, const std::string& unit = "mul",
                                       std::uint64_t samples = 100,
                                       const std::string& name = "data") {
  const ScratchFolder folder;
  write_file(folder / name, bytes);
  const Design design = design_of(unit.find(' ') == unit.npos ? unit + " --format fp16" : unit);
  const Population population =
      OperandFile{folder / name, context()}.population(design, {}, {samples});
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

TEST(OperandFile, PairsAreReadByTheirHeader) {
  for (const char* text :
       {"b,a\n2,1\n0.5,-1.5\n", "# b a\n2.0e+00 1.0e+00\n5.0e-01 -1.5e+00\n",
        "Layer 3\n\nB (V);result;A (V)\n2;9;1\n0,5;9;-1,5\n", "y\tx\n2\t1\n0,5\t-1,5\n",
        "operand b  operand a\n2 1\n0.5 -1.5\n", "0,1\n1.0,2.0\n-1.5,0.5\n",
        ",0,1\n7,1.0,2.0\n3,-1.5,0.5\n", "\"\",\"V1\",\"V2\"\n\"1\",1,2\n\"2\",-1.5,0.5\n",
        "     b    a\n0  2.0  1.0\n1  0.5 -1.5\n", "layer,w,in\nconv,1,2\nfc,-1.5,0.5\n",
        "val_b,val_a\n2.0,1\n0.5,-1.5\n", "op2 op1\n2 1\n0.5 -1.5\n",
        "time (ns),w,in\n2.5,1,2\n5.0,-1.5,0.5\n", "1st,\u91CD\u307F\n1,2.0\n-1.5,0.5\n",
        "a b result flags\n3C00 4000 4000 00\nBE00 3800 BA00 00\n"}) {
    EXPECT_THAT(operands_in(text), testing::ElementsAre(0x3C00, 0x4000, 0xBE00, 0x3800)) << text;
  }
  EXPECT_THAT(operands_in("a,b\n1,2\n2,2\n3,2\n"), testing::SizeIs(6));
}

TEST(OperandFile, APoolHasNeitherRowNumbersNorAShape) {
  for (const std::string& bytes :
       {"\"x\"\n\"1\" 1\n\"2\" -1.5\n\"3\" 0.5\n\"4\" 2\n"s,
        "     x\n0  1.0\n1 -1.5\n2  0.5\n3  2.0\n"s,
        "\"\";\"x\"\n\"1\";1\n\"2\";-1,5\n\"3\";0,5\n\"4\";2\n"s,
        "\t0\n0\t1.0\n1\t-1.5\n2\t0.5\n3\t2.0\n"s, "index,w\n4,1\n9,-1.5\n2,0.5\n0,2\n"s,
        "% weights\n   1.0e+00  -1.5e+00   5.0e-01   2.0e+00\n"s, "1 -1.5 0.5\n2\n"s,
        "V1,V2,V3,V4\n1,-1.5,0.5,2\n"s, "0,1,2,3\n1.0,-1.5,0.5,2.0\n"s,
        npy("<f1", "(4,)", "\x3C\xBE\x38\x40"), npy("|V2", "(4,)", "\0\x3C\0\xBE\0\x38\0\x40"s),
        npy("<V2", "(4,)", "\x80\x3F\xC0\xBF\0\x3F\0\x40"s)}) {
    EXPECT_THAT(operands_in(bytes, "cosh"), testing::ElementsAre(0x3C00, 0xBE00, 0x3800, 0x4000))
        << bytes;
  }
}

TEST(OperandFile, AGridOfWholeNumbersHasNoRowNumbers) {
  EXPECT_THAT(operands_in("2 2\n2 3\n3 2\n3 3\n4 2\n4 3\n"), testing::SizeIs(12));
  EXPECT_THAT(operands_in("a b\n3 0.5\n0 0.25\n4 4\n1 1.5\n2 1.5\n"), testing::SizeIs(10));
}

TEST(OperandFile, BitPatternsAreOfTheDesignsFormat) {
  for (const std::string& bytes :
       {"0xBE00\n0\n0x3c00\n"s, "be00\n0\n3c00\n"s, "16'hBE00\n16'b0\n'h3C00\n"s,
        "// 0x00000000\n@0 /* three\nwords */ BE00 0000 3C_00\n"s,
        "1011111000000000\n0000000000000000\n0011_1100_0000_0000\n"s,
        "0b1011111000000000\n0b0\n0b11110000000000\n"s, npy("<i2", "(3,)", "\0\xBE\0\0\0\x3C"s)}) {
    EXPECT_THAT(operands_in(bytes, "cosh"), testing::ElementsAre(0xBE00, 0, 0x3C00)) << bytes;
  }
  EXPECT_THAT(operands_in("4000\n", "cosh", 100, "x.hex"), testing::ElementsAre(0x4000));
  EXPECT_THAT(operands_in("4000.0\n", "cosh", 100, "x.hex"), testing::ElementsAre(0x6BD0));
  EXPECT_THAT(operands_in(npy("|V1", "(1, 2)", "\x38\xC0"), "mul --format e4m3fn"),
              testing::ElementsAre(0x38, 0xC0));
}

TEST(OperandFile, FaultsNameTheCause) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"1 2\n3\n", "data:2: 1 column, but the first row has 2"},
      {"1,5 2,5\n", "decimal comma"},
      {"1,5,2,5\n", "decimal comma"},
      {"1,234;2,500\n", "groups thousands"},
      {"1,5;2.5\n", "both points and commas"},
      {"\"x\"\n1,5\n2,25\n3,5\n", "decimal comma"},
      {"1 0.5\n2 0.25\n3 4\n", "row numbers"},
      {"k,weight\n0,0.5\n1,0.25\n2,4\n", "row numbers"},
      {"3 0.5\n0 0.25\n4 4\n1 1.5\n2 1.5\n", "column 1 may hold row numbers"},
      {"0.5 1 90\n0.25 3 80\n4 2 80\n1.5 7 20\n1.5 1 10\n", "column 3 may hold row numbers"},
      {"0000 3C00\n0001 BE00\n0002 3800\n0003 4000\n0004 3C00\n", "row numbers"},
      {npy("<f1", "(5, 2)", "\0\x38\x3C\x3E\x40\x38\x42\x3E\x44\x38"s), "row numbers"},
      {"5\n0.5\n0.25\n4\n1.5\n1.5\n", "data:1: '5' may be a value, or count the rows"},
      {"1.5 2 3\n0.5 3 1.4\n2.5 2 5\n-1.5 1.5 -2\n4 0.5 2\n", "may hold results"},
      {"3C00 4000 4000\nBE00 3800 BA00\n", "may hold results"},
      {"1.536000000e+04\n4.864000000e+04\n", "bit patterns of fp16 in decimal"},
      {"0.0 0.5\n1.0 0.25\n2.0 4.0\n3.0 1.5\n4.0 1.5\n", "row numbers"},
      {"weight,input,output\n1.5,2,3\n", "may not all hold operands"},
      {"x\n1.5\nNA\n", "data:3: a cell holds NA"},
      {"1.5\n#N/A\n", "data:2: a cell holds #N/A"},
      {"1.5,2,3\n1.5,,3\n", "data:2: column 2 is empty"},
      {"1 2 3\n4\n5 6 7\n", "data:2: 1 column"},
      {"4000\n3E00\n", "bit patterns of fp16 in hex"},
      {"15360\n0\n-16896\n", "bit patterns of fp16 in decimal"},
      {"11110000000000\n0\n", "bit patterns of fp16 in binary"},
      {"00111000\n", "bit patterns of 8 bits"},
      {"0x3F800000\n", "does not fit"},
      {"0x3C00\n1.5\n", "data:2: '1.5' is no bit pattern"},
      {"3C00 4000 4000 00\n", "vector file"},
      {npy("<u2", "(1,)", "\x07\0"s), "values or bit patterns"},
      {"1,5\n-2,25\n", "'1,5' and the rows after it may be pairs, or numbers with a decimal comma"},
      {"weight, kg\n1,5;\n1.234,5;\n", "decimal comma"},
      {"1,234.5\n", "decimal comma"},
      {"a,b\n\"1,5\"\n", "data:2: '1,5' may be a pair"},
      {"2\n1,5\n", "data:2: 2 columns, but the first row has 1"},
      {"1\t\n\t2\n", "data:2: a cell is empty"},
      {"a\tb\n1\t\n", "a cell is empty"},
      {"a,b\n1.5,\n", "a cell is empty"},
      {"a\tb\tc\n1\t\t2\n", "a cell is empty"},
      {"\xFF\xFE"s + "1\0"s, "byte-order mark"},
      {"1\r\n2x\r\n", "data:2: '2x' is no value"},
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
