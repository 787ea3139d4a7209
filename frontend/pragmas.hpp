// Comments that synthesis tools obey. Each vendor spells them in its own way, and slang knows few.
#pragma once

#include "frontend/dialect.hpp"

namespace axfp::frontend {

/// Adds edits that give every region which some tool skips slang's own translate_off and
/// translate_on, and that turn a parallel_case or full_case comment into an attribute. Throws
/// InputError for read_comments_as_HDL, which hides logic from every tool but one.
void spell_out_pragmas(const VerilogFile& file, Edits& edits);

}  // namespace axfp::frontend
