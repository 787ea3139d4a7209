#pragma once

#include "axfp/core.hpp"
#include "luts/table_file.hpp"

namespace axfp {

/// Every product of a built-in core. Throws InputError if one is 4 or more.
Table tabulate(const Core& core);

/// A table as a file of this kind.
///
/// TFApprox's kind also has entries for operands below 128, which no floating-point unit reads.
/// They get the product of the normalised operands, scaled back and cut to an integer.
TableFile as_file(Table table, TableKind kind);

}  // namespace axfp
