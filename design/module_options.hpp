// The options that --dut and --core-rtl share.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "import/rtl/snapshot.hpp"
#include "support/options.hpp"
#include "support/text.hpp"

namespace axfp {

using Assignments = std::vector<std::pair<std::string, std::string>>;

/// How to read a module of the user's, and how to connect it.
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

/// --source, --include, --define, --top, --param, --tie, --ports and --latency.
const OptionSpecs& module_option_specs();

/// `file_option` is "dut" or "core-rtl".
ModuleSettings read_module_settings(const Options& options, std::string_view file_option);

/// The inverse, but for the file itself.
Words module_words(const ModuleSettings& settings);

/// "mul.v", or "mul.v N=24 level=2": what tells the rows of a sweep apart.
std::string module_label(const ModuleSettings& settings);

}  // namespace axfp
