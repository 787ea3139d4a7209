#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "import/rtl/tokens.hpp"

namespace axfp::frontend {

/// Defined for Yosys alone.
inline constexpr std::string_view yosys_macro = "AXFP_IN_YOSYS";

/// Defined besides where Yosys reads the design for its assertions and case pragmas.
inline constexpr std::string_view checks_macro = "AXFP_WITH_CHECKS";

/// For Yosys, it marks a net or a gate that pulls weakly to the attribute's value.
inline constexpr std::string_view pull_attribute = "axfp_pull";
/// And this a supply, which may be an input too.
inline constexpr std::string_view supply_attribute = "axfp_supply";

struct Edit {
  std::size_t length = 0;
  std::string text;
};

/// By the offset where each starts.
using Edits = std::map<std::size_t, Edit>;

/// Puts a text, which only a tool that defines `macro` reads, before a token.
void insert_if_defined(std::string_view macro, const Token& before, std::string_view text,
                       Edits& edits);

/// Makes a token `other` for a tool that defines `macro`.
void replace_if_defined(std::string_view macro, const Token& token, std::string_view other,
                        Edits& edits);

/// The file with `edits`, and with those that make both Verilator and slang take it as a simulator
/// of its own language would. Every line keeps its number.
///
/// An include that `edits` don't cover was not followed, so it is made to find nothing.
std::string text_for_tools(const VerilogFile& file, Edits edits);

/// The file with `edits` alone.
std::string edited_text(const VerilogFile& file, const Edits& edits);

/// A string literal that names no file, but from which a message can get the name back.
std::string missing_file_literal(std::string_view name);
inline constexpr std::string_view missing_file_prefix = "not-found/";

}  // namespace axfp::frontend
