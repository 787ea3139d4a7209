// The Context of a run from a shell, which prints notices and progress on standard error.
#pragma once

#include "support/context.hpp"
#include "support/option.hpp"

namespace axfp::cli {

/// Uses --cache and --jobs, if `options` has them.
Context terminal_context(const OptionList& options);

}  // namespace axfp::cli
