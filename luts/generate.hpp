// Turns a built-in core into a table.
#pragma once

#include "axfp/core.hpp"
#include "luts/table_file.hpp"

namespace axfp {

/// Every product of a built-in core. Throws InputError if one is 4 or more.
Table tabulate(const Core& core);

}  // namespace axfp
