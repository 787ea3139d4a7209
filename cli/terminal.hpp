// The Context of a run from a shell, which prints notices and progress on standard error.
#pragma once

#include "support/context.hpp"
#include "support/option.hpp"

namespace axfp::cli {

/// It takes --cache and --jobs from a request's options, if they are among them.
Context terminal_context(const OptionList& options);

}  // namespace axfp::cli
