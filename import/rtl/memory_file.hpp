// Checks a data file of $readmemh or $readmemb, and rewrites it so that all tools read it alike.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace axfp::frontend {

/// `unknown` is for a file that may be no data at all.
enum class Radix { binary, hex, unknown };

/// Data for $readmemh or $readmemb in a form that all tools read alike: with no comments, which
/// Yosys joins to the number before them, and with a last line break, without which Verilator 5.006
/// drops a value. Throws InputError for a character that is no digit, which Yosys would skip.
std::string plain_memory_text(std::string_view text, Radix radix,
                              const std::filesystem::path& path);

}  // namespace axfp::frontend
