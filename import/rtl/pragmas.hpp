// Comments that synthesis tools obey. Each vendor spells them in its own way, and slang knows few.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "import/rtl/dialect.hpp"

namespace axfp::frontend {

/// A regular expression for the word that starts a pragma.
inline constexpr std::string_view pragma_vendors =
    "(?:synthesis|synopsys|pragma|cadence|ambit|altera|xilinx|exemplar|synplify|magma|lattice)";

struct Comment {
  /// Without its marks, in the file's own text.
  std::string_view body;
  /// Its start in lower case, which is as much as a pragma takes up.
  std::string start;
};

/// Those between the token at `index` and the one before. The index may be one past the last.
std::vector<Comment> comments_before(const VerilogFile& file, std::size_t index);

/// Adds edits that give every region which some tool skips slang's own translate_off and
/// translate_on. Throws InputError for read_comments_as_HDL, which hides logic from every tool but
/// one.
void spell_out_skipped_regions(const VerilogFile& file, Edits& edits);

}  // namespace axfp::frontend
