// A command of the program: its help, the typed request that its words are parsed into, and the
// function that runs that request. request/parser.hpp says what a request is.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "request/parser.hpp"
#include "support/context.hpp"

namespace axfp::cli {

enum ExitStatus : int { agreed = 0, mismatched = 1, bad_input = 2, tool_failed = 3, undecided = 4 };

/// What a command knows beside its request.
struct Invocation {
  /// The program as the user named it, for commands that they can paste.
  std::string program;
  /// The words that followed the program's name, for the files that record how they were made.
  Words words;
  Context context;
};

struct CommandHelp {
  /// One word, or two for a subcommand.
  std::string_view name;
  std::string_view summary;
  std::vector<std::string_view> usages;
  std::string_view description;
  std::vector<std::string_view> examples;
};

/// A command owns one request: `options` point into it, `complete` finishes it, and `run` runs it.
struct Command {
  template <class Request>
  Command(CommandHelp text, ExitStatus (*run_request)(const Request&, const Invocation&))
      : help{std::move(text)} {
    const auto request = std::make_shared<Request>();
    options = options_in(*request);
    complete = [request](const Words& positionals) { request->complete(positionals); };
    run = [request, run_request](const Invocation& call) { return run_request(*request, call); };
  }

  CommandHelp help;
  OptionList options;
  std::function<void(const Words& positionals)> complete;
  std::function<ExitStatus(const Invocation&)> run;
};

Command eval_command();
Command verify_command();
Command prove_command();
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

/// In the order of the help.
inline std::vector<Command> all_commands() {
  return {eval_command(),        verify_command(), prove_command(),    digest_command(),
          error_command(),       sweep_command(),  search_command(),   wave_command(),
          regress_command(),     mutate_command(), lut_make_command(), lut_info_command(),
          lut_convert_command(), export_command(), doctor_command()};
}

}  // namespace axfp::cli
