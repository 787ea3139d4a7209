// The exceptions that end a command, one for each failing exit status.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace axfp {

/// Bad input or options: exit status 2, as for the model's std::invalid_argument.
struct InputError : std::invalid_argument {
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : std::invalid_argument{fmt::format(format, std::forward<Args>(args)...)} {}
};

/// RTL broke its contract during a command other than verify, which reports that in its result
/// instead: exit status 1.
struct RtlError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A tool or device is missing or failed: exit status 3.
struct ToolError : std::runtime_error {
  template <class... Args>
  explicit ToolError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error{fmt::format(format, std::forward<Args>(args)...)} {}
};

}  // namespace axfp
