// Operands as text, in the layouts of R, pandas, NumPy, MATLAB, spreadsheets and $readmemh.
//
// No cell shows by itself what it is: 4000 may be a value, a row's number or a bit pattern. So:
//   1. The rows above the data are set apart as headers.
//   2. A first pass over the data finds what the cells of each column have in common.
//   3. That and the headers decide which columns hold operands, and in which notation.
//   4. A second pass reads those columns.
// Where two readings remain, the file is refused with both.
#pragma once

#include <string>
#include <string_view>

#include "analysis/error/operands/data.hpp"
#include "support/context.hpp"

namespace axfp::operands {

/// `name` is the file's. An ending such as .hex or .mem says that its words are bit patterns.
/// Throws InputError, which starts with the name and any line.
OperandData read_operand_text(std::string_view text, const std::string& name,
                              const Context& context);

}  // namespace axfp::operands
