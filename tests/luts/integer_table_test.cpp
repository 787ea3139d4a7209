#include "luts/integer_table.hpp"

#include <functional>

#include "luts/generate.hpp"
#include "luts/npy.hpp"
#include "luts/table_file.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

using EntryAt = std::function<std::int64_t(int row, int column)>;

std::string items_of(const EntryAt& entry, int size, bool is_big_endian = false) {
  std::string bytes;
  for (int index = 0; index < 65536; ++index) {
    for (int k = 0; k < size; ++k) {
      bytes += static_cast<char>(entry(index / 256, index % 256) >>
                                 8 * (is_big_endian ? size - 1 - k : k));
    }
  }
  return bytes;
}

std::string array_of(const std::string& type, const EntryAt& entry) {
  return matrix_npy(type, items_of(entry, type[2] - '0', type[0] == '>'), 256, 256);
}

/// It tells its operands apart.
std::int64_t lopsided(int x, int y) { return std::int64_t{x | 1} * y; }

std::int64_t in_twos_complement(int row, int column) {
  return lopsided(static_cast<std::int8_t>(row), static_cast<std::int8_t>(column));
}

TEST(IntegerTables, EveryTypeAndOrderIsRead) {
  for (const std::string type : {"<u2", ">u2", "<i4", ">i4", "<u4", "<i8", ">u8"}) {
    const TableFile file = parse_table(array_of(type, lopsided), "t.npy", {});
    EXPECT_EQ(file.kind, TableKind::npy_integer);
    EXPECT_EQ(file.table.product(2, 5), 131U * 133) << type;
    EXPECT_THAT(file.notices, testing::IsEmpty()) << type;
  }
  std::string by_column = array_of("<i4", lopsided);
  by_column.replace(by_column.find("False"), 5, "True ");
  EXPECT_EQ(parse_table(by_column, "t.npy", {}).table.product(5, 2), 131U * 133);
}

TEST(IntegerTables, EverySignedLayoutGivesTheSameTable) {
  const EntryAt offset = [](int row, int column) { return lopsided(row - 128, column - 128); };
  const EntryAt shifted = [&](int row, int column) { return offset(row, column) + 32768; };
  for (const std::string& bytes :
       {items_of(in_twos_complement, 2), items_of(shifted, 2), array_of("<u2", in_twos_complement),
        array_of("<i2", offset), array_of(">i4", in_twos_complement)}) {
    const Table table = parse_table(bytes, "t", {}, true).table;
    EXPECT_EQ(table.mant(), 6);
    EXPECT_EQ(table.product(2, 5), 67U * 69);
    EXPECT_THAT(parse_table(bytes, "t", {}).notices, testing::Contains(HasSubstr("looks signed")));
  }
  EXPECT_THAT(parse_table(items_of(shifted, 2), "t", {}).notices.at(0), HasSubstr("offset layout"));
  EXPECT_EQ(parse_table(array_of("<i4", in_twos_complement), "t", {}).table.mant(), 6);
  EXPECT_THAT(parse_table(items_of(lopsided, 2), "t", {}, true).notices.at(0),
              HasSubstr("looks unsigned"));
}

TEST(IntegerTables, FaultsAreNamed) {
  const auto fault = [](const std::string& bytes, bool is_signed = false) {
    return error_of([&] { parse_table(bytes, "t_1.bin", {}, is_signed); });
  };
  EXPECT_THAT(fault(array_of("<i4", [](int x, int y) { return x * y * 2; })),
              HasSubstr("needs more than 16 bits"));
  EXPECT_THAT(fault(array_of("<i4", [](int x, int y) { return x * y - 1; })),
              HasSubstr("entry [0, 0] is -1"));
  EXPECT_THAT(fault(matrix_npy("|u1", "123456", 2, 3)), HasSubstr("(256, 256)"));
  EXPECT_THAT(fault(array_of("<i4", lopsided).substr(0, 9999)), HasSubstr("bytes of data"));
  EXPECT_THAT(fault(std::string(4, '\0'), true), HasSubstr("--signed applies only"));
}

TEST(ReadmemhTables, AByteOrderMarkIsSkippedOrNamed) {
  const Table table = tabulate({CoreKind::mitchell, 2});
  EXPECT_EQ(parse_table("\xEF\xBB\xBF" + encode_table(table, TableKind::readmemh), "t", {}).table,
            table);
  EXPECT_THAT(error_of([] {
                parse_table(std::string{"\xFF\xFE/\0/\0", 6}, "t.hex", {});
              }),
              HasSubstr("byte-order mark"));
}

}  // namespace
}  // namespace axfp::test
