// Describes a user's module to the loaders: its files, its parameters and its connections.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "import/rtl/snapshot.hpp"
#include "support/text.hpp"

namespace axfp {

using Assignments = std::vector<std::pair<std::string, std::string>>;

struct ModuleSettings {
  RtlRequest rtl;
  std::optional<std::string> top;
  Assignments parameters;
  /// An input, or a slice of one, and its constant.
  Assignments ties;
  /// A role, and a port or a slice of one.
  Assignments ports;
  std::optional<int> latency;
};

inline constexpr int max_module_latency = 64;

}  // namespace axfp
