// A case statement can promise that no two items match, and that one does: by a keyword, an
// attribute or a comment. This spells each promise so that both tools check it rightly.
//
// slang reads keywords and attributes, but no comments. Verilator 5.006 reads no attributes, takes
// a parallel_case comment to promise a match as well, and counts two labels of one item as two
// items. So slang gets an attribute for each comment, and Verilator one keyword for all three.
#pragma once

#include <string_view>

#include "import/rtl/dialect.hpp"

namespace axfp::frontend {

/// Added to a file with a case pragma that follows no case in its own text, as in a macro's body.
inline constexpr std::string_view loose_pragma_mark = "axfp_loose_case_pragma";

void spell_out_case_pragmas(const VerilogFile& file, Edits& edits);

}  // namespace axfp::frontend
