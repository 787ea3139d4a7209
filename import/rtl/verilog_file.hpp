// One of the user's Verilog files in memory, what it defines and needs, and edits of its text.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace axfp::frontend {

class Slang;

/// Puts `text` in place of `length` bytes.
struct Edit {
  std::size_t offset = 0;
  std::size_t length = 0;
  std::string text;
};

/// In the order of their offsets. One that starts inside an earlier one is dropped.
using Edits = std::vector<Edit>;

/// The line breaks that an edit removes are put back after it, so that lines keep their numbers.
std::string edited_text(std::string_view text, const Edits& edits);

/// A module, an interface, a primitive or a package.
struct Definition {
  std::string name;
  bool is_module = false;
  /// Where it starts, which may be in an included file. `file` counts the files that slang got.
  std::size_t file = 0;
  int line = 0;
  /// A hash of its tokens, without layout and comments. Empty unless its name is defined twice.
  std::string hash;
  bool has_outputs = false;
  /// Whether an output has a range, or a type that may have one.
  bool has_wide_output = false;
  std::vector<std::string> instantiated;
};

/// What some Verilog defines and needs. A need may be a false one, such as a class before "::",
/// which is harmless since nothing then defines it.
struct Outline {
  std::vector<Definition> definitions;
  std::vector<std::string> modules_used;
  std::vector<std::string> packages_used;
};

struct VerilogFile {
  /// Throws InputError for UTF-16, and as Slang::ask() does.
  VerilogFile(std::filesystem::path file_path, std::string content, Slang& slang);

  std::filesystem::path path;
  /// Without a byte-order mark. In a file that is not named as SystemVerilog, that language's
  /// keywords are escaped where the file declares them as names.
  std::string text;

  // The rest is of the file alone: with every side of each `ifdef, and without its includes.
  Outline outline;
  /// The names that it includes.
  std::vector<std::string> includes;
  /// Whether it has only modules without ports, and no directive that could matter to another file.
  bool is_testbench = false;
};

/// Throws InputError for the mark of UTF-16, which no tool reads.
std::string without_byte_order_mark(std::string text, const std::filesystem::path& path);

}  // namespace axfp::frontend
