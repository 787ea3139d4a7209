#pragma once

#include "support/error.hpp"

namespace axfp {

/// An output could not be written, and the file that was there is as it was.
struct WriteError : ToolError {
  using ToolError::ToolError;
};

}  // namespace axfp
