#pragma once

#include "support/context.hpp"
#include "support/options.hpp"

namespace axfp::cli {

/// This program, --cache and --jobs, with notices and progress on standard error.
Context terminal_context(const Options& options);

}  // namespace axfp::cli
