#include <fmt/core.h>

#include <cstdio>
#include <iostream>

#include "cli/command.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp::cli {
namespace {

std::vector<Command> all_commands() {
  return {eval_command(),     verify_command(),   digest_command(),      error_command(),
          sweep_command(),    wave_command(),     regress_command(),     mutate_command(),
          lut_make_command(), lut_info_command(), lut_convert_command(), export_command(),
          doctor_command()};
}

void print_overview(std::FILE* stream, const std::vector<Command>& commands) {
  fmt::print(stream, "axfp: a workbench for approximate floating-point hardware\n\nCommands:\n");
  for (const Command& command : commands) {
    fmt::print(stream, "  {:<13}{}\n", command.name, command.summary);
  }
  fmt::print(stream, "\nExamples:\n");
  for (const Command& command : commands) {
    fmt::print(stream, "  axfp {}\n", command.examples.front());
  }
  fmt::print(stream,
             "\n'axfp COMMAND --help' lists a command's options. Exit status: 0 all agreed, 1 a "
             "mismatch,\n2 bad input or options, 3 a tool or device is missing or failed.\n");
}

void print_help(const Command& command) {
  fmt::print("Usage:\n");
  for (const std::string_view usage : command.usages) fmt::print("  axfp {}\n", usage);
  fmt::print("\n{}\n\nOptions:\n", command.description);
  for (const OptionSpec& spec : command.options) {
    fmt::print("  --{:<21}{}\n", fmt::format("{} {}", spec.name, spec.value), spec.help);
  }
  fmt::print("\nExamples:\n");
  for (const std::string_view example : command.examples) fmt::print("  axfp {}\n", example);
}

ExitStatus dispatch(const std::string& program, std::vector<std::string> words) {
  const bool bare = words.empty();
  bool wants_help = std::erase(words, "--help") + std::erase(words, "-h") > 0;
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    wants_help = true;
  }
  std::vector<Command> commands = all_commands();
  if (words.empty()) {
    print_overview(bare ? stderr : stdout, commands);
    return bare ? bad_input : agreed;
  }
  if (words.front() == "--version") {
    fmt::print("axfp {}\n", AXFP_VERSION);
    return agreed;
  }

  for (const Command& command : commands) {
    const std::vector<std::string> name = split(command.name, ' ');
    if (words.size() < name.size() || !std::equal(name.begin(), name.end(), words.begin()))
      continue;
    if (wants_help) {
      print_help(command);
      return agreed;
    }
    const std::vector<std::string> rest{words.begin() + std::ssize(name), words.end()};
    return command.run({program, words, Options{rest, command.options}});
  }

  std::erase_if(commands, [&](const Command& c) { return !c.name.starts_with(words[0] + ' '); });
  if (commands.empty()) {
    throw InputError{"unknown command '{}': 'axfp --help' lists them", excerpt(words.front())};
  }
  print_overview(wants_help ? stdout : stderr, commands);
  return wants_help ? agreed : bad_input;
}

}  // namespace
}  // namespace axfp::cli

int main(int argc, char** argv) {
  using namespace axfp;
  // Gives std::cin a buffer of its own. All output goes through C's streams.
  std::ios::sync_with_stdio(false);
  try {
    const cli::ExitStatus status = cli::dispatch(argv[0], {argv + 1, argv + argc});
    if (std::fflush(stdout) != 0) throw ToolError{"cannot write to standard output"};
    return status;
  } catch (const std::exception& error) {
    std::fflush(stdout);
    std::fprintf(stderr, "axfp: error: %s\n", error.what());
    if (dynamic_cast<const RtlError*>(&error) != nullptr) return cli::mismatched;
    const bool is_input = dynamic_cast<const std::invalid_argument*>(&error) != nullptr;
    return is_input ? cli::bad_input : cli::tool_failed;
  }
}
