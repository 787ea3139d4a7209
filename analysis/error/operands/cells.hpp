// The rows and cells of an operand file's text, and what each cell could be by its spelling alone.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace axfp::operands {

struct Cell {
  /// Without its quotes and the blanks around it.
  std::string_view text;
  bool is_quoted = false;
};

struct TextRow {
  std::uint64_t line = 0;
  /// The line, without its comment.
  std::string_view text;
  std::string_view comment;
  /// Empty cells at the end are left out. So are all empty cells between tabs, which may only align
  /// the columns.
  std::vector<Cell> cells;
  /// How many cells there are with those.
  std::size_t places = 0;
  /// The first of a semicolon, a tab, a comma and a blank that parts the cells.
  char delimiter = ' ';
  /// It has an address or a comment as $readmemh takes them.
  bool has_readmem_mark = false;
};

/// Goes through the lines of a text that have a cell or a comment. A copy goes on by itself.
class RowReader {
 public:
  explicit RowReader(std::string_view text) : rest_{text} {}

  /// Returns false at the end. The row points into the text.
  bool next(TextRow& row);

 private:
  std::string_view rest_;
  std::uint64_t line_ = 0;
  bool is_in_block_comment_ = false;
};

/// Such as 1.5, -2e-40, 0x1.8p0, inf or nan, or 1,5 with a decimal comma.
std::optional<double> decimal_value(std::string_view cell);

/// Only decimal digits, with no zero ahead of the others.
bool is_whole_number(std::string_view cell);

/// Only hex digits, and any _ between them, as $readmemh takes a word.
bool is_hex_word(std::string_view cell);

/// Such as NA or #DIV/0!.
bool is_missing_value(std::string_view cell);

struct BitPattern {
  std::uint64_t bits = 0;
  /// How many bits its digits, or its size, spell out.
  int width = 0;
};

/// Digits in base 2 or 16, of up to 64 bits.
std::optional<BitPattern> bare_pattern(std::string_view digits, int base);

/// One that names its base: 0x3F80, 0b0101, 16'h3F80 or 4'b0101.
std::optional<BitPattern> prefixed_pattern(std::string_view cell);

}  // namespace axfp::operands
