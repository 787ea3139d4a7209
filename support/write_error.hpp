// The exception for an output that could not be written.
#pragma once

#include "support/error.hpp"

namespace axfp {

/// A write failed, and any earlier file of that name is untouched.
struct WriteError : ToolError {
  using ToolError::ToolError;
};

}  // namespace axfp
