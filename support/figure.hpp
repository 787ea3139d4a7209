// Formats a measured value for a text report.
#pragma once

#include <fmt/core.h>

#include <cmath>
#include <string>

namespace axfp {

/// Two decimals, or three significant digits if that shows more: 380.43, 0.500, 0.00391, 5.96e-08.
/// Only zero is shown as 0.
inline std::string figure(double value) {
  if (value == 0) return "0";
  return std::abs(value) >= 1 ? fmt::format("{:.2f}", value) : fmt::format("{:#.3g}", value);
}

}  // namespace axfp
