// Verilog as tokens: enough to find what a design reads, on a host that has no tools.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace axfp::frontend {

struct VerilogFile;

struct Token {
  enum Kind : std::uint8_t { name, keyword, system_name, directive, string, number, symbol };
  /// What parts it from the token before. A continuation is a line break after a backslash.
  enum Gap : std::uint8_t { none, blank, continuation, line_break };

  std::string_view text;
  Kind kind = symbol;
  Gap gap = none;
  /// The file that holds `text`, or null if a macro put it together.
  const VerilogFile* file = nullptr;

  bool operator==(std::string_view other) const { return text == other; }
  bool is_one_of(std::string_view blank_separated_words) const;
  /// A name without its backslash, a string without its quotes, a directive without its accent.
  std::string bare() const;
  std::size_t offset() const;
  /// "FILE:LINE".
  std::string place() const;
};

using Tokens = std::vector<Token>;
using TokenSpan = std::span<const Token>;

/// The tokens view `text`. Comments are dropped.
Tokens tokenise(std::string_view text, const VerilogFile* file = nullptr);

/// The token at `index`, or an empty one past either end.
const Token& token_at(TokenSpan tokens, std::size_t index);

/// The index after the bracket that closes the one at `open`.
std::size_t after_brackets(TokenSpan tokens, std::size_t open);

struct VerilogFile {
  /// Drops a byte-order mark. In a file that is not named as SystemVerilog, that language's
  /// keywords are names where the file declares them so.
  VerilogFile(std::filesystem::path file_path, std::string content);
  VerilogFile(const VerilogFile&) = delete;
  VerilogFile& operator=(const VerilogFile&) = delete;

  std::filesystem::path path;
  std::string text;
  Tokens tokens;
};

bool is_systemverilog_keyword(std::string_view word);

/// Throws InputError for the mark of UTF-16, which no tool reads.
std::string without_byte_order_mark(std::string text, const std::filesystem::path& path);

}  // namespace axfp::frontend
