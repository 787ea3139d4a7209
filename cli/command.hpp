#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "design/design.hpp"
#include "support/context.hpp"
#include "support/options.hpp"

namespace axfp::cli {

enum ExitStatus : int { agreed = 0, mismatched = 1, bad_input = 2, tool_failed = 3 };

struct Invocation {
  /// The program as the user named it, for commands that they can paste.
  std::string program;
  /// All that followed it.
  std::vector<std::string> words;
  Options options;
  Context context;
  /// The design, if the caller has read it from these options already.
  std::optional<Request> request;
};

struct Command {
  /// One word, or two for a subcommand.
  std::string_view name;
  std::string_view summary;
  std::vector<std::string_view> usages;
  std::string_view description;
  OptionSpecs options;
  std::vector<std::string_view> examples;
  ExitStatus (*run)(const Invocation&);
};

Command eval_command();
Command verify_command();
Command digest_command();
Command error_command();
Command sweep_command();
Command search_command();
Command wave_command();
Command mutate_command();
Command regress_command();
Command lut_make_command();
Command lut_info_command();
Command lut_convert_command();
Command export_command();
Command doctor_command();

}  // namespace axfp::cli
