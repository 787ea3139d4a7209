// The program: finds the command, parses its words into its request, runs that, and turns an error
// into an exit status.
#include <fmt/format.h>

#include <cstdio>
#include <iostream>

#include "cli/command.hpp"
#include "cli/cost_options.hpp"
#include "cli/run_outputs.hpp"
#include "cli/terminal.hpp"
#include "import/loader/port_advice.hpp"
#include "request/cli11.hpp"
#include "support/error.hpp"
#include "support/interrupt.hpp"
#include "support/run_files.hpp"
#include "support/text.hpp"
#include "support/version.hpp"
#include "support/write_error.hpp"

namespace axfp::cli {
namespace {

std::string listed(std::string_view title, const std::vector<std::string_view>& lines) {
  return fmt::format("{}:\n  axfp {}\n", title, fmt::join(lines, "\n  axfp "));
}

/// "lut make" becomes a subcommand of "lut".
CLI::App* add_command(CLI::App& program, const Command& command) {
  CLI::App* parent = &program;
  const std::vector<std::string> name = split(command.help.name, ' ');
  if (name.size() > 1) {
    const auto groups =
        program.get_subcommands([&](CLI::App* each) { return each->get_name() == name.front(); });
    parent = groups.empty() ? program.add_subcommand(name.front(), "make, show and convert tables")
                            : groups.front();
  }
  if (parent != &program) {
    const std::string so_far = parent->get_footer();
    parent->footer(fmt::format("{}\n  axfp {}", so_far.empty() ? "Examples:" : so_far,
                               command.help.examples.front()));
  }
  CLI::App* parser = parent->add_subcommand(name.back(), std::string{command.help.summary});
  parser->footer(fmt::format("{}\n\n{}\n{}", command.help.description,
                             listed("Forms", command.help.usages),
                             listed("Examples", command.help.examples)));
  declare_options(*parser, command.options);
  return parser;
}

ExitStatus dispatch(const std::string& program, const std::vector<std::string>& words) {
  const std::vector<Command> commands = all_commands();
  CLI::App parser{"axfp: a workbench for approximate floating-point hardware", "axfp"};
  parser.set_version_flag("--version", fmt::format("axfp {}", program_version()));
  parser.require_subcommand(0, 1)->allow_extras();
  std::vector<CLI::App*> parsers;
  std::vector<std::string_view> examples;
  for (const Command& command : commands) {
    parsers.push_back(add_command(parser, command));
    examples.push_back(command.help.examples.front());
  }
  parser.footer(listed("Examples", examples) +
                "\n'axfp COMMAND --help' lists a command's options. Exit status: 0 all agreed, 1 a "
                "mismatch,\n2 bad input or options, 3 a tool or device is missing or failed, 4 a "
                "proof is undecided.");

  // No value starts with "--", so a "--" has nothing to protect; CLI11 would leave the command
  // there.
  Words reversed = with_each_library_named(words);
  std::ranges::reverse(reversed);
  std::erase(reversed, "--");
  if (!words.empty() && words.front() == "help") {
    reversed.pop_back();
    reversed.insert(reversed.begin(), "--help");
  }
  try {
    parser.parse(reversed);
  } catch (const CLI::Success& wish) {
    parser.exit(wish);
    return agreed;
  } catch (const CLI::ParseError& error) {
    throw InputError{"{}", error.what()};
  }

  for (std::size_t k = 0; k < commands.size(); ++k) {
    if (!parsers[k]->parsed()) continue;
    // Words ahead of the command end up with its parents.
    for (const CLI::App* above = parsers[k]->get_parent(); above != nullptr;
         above = above->get_parent()) {
      if (above->remaining_size() > 0)
        throw InputError{"unexpected '{}'", excerpt(above->remaining().front())};
    }
    const Command& command = commands[k];
    command.complete(take_options(*parsers[k], command.options));
    const Context context = terminal_context(command.options);
    note_input(context.program);
    claim_named_outputs(command.options);
    return command.run({program, words, context});
  }
  if (parser.remaining_size() > 0) {
    throw InputError{"unknown command '{}': 'axfp --help' lists them",
                     excerpt(parser.remaining().front())};
  }
  fmt::print(stderr, "{}", parser.help());
  return bad_input;
}

ExitStatus run(const std::string& program, const std::vector<std::string>& words) {
  const RunFiles files;
  // Set an earlier verdict aside before anything else, since this run may be killed at any time.
  set_earlier_reports_aside(words, Found::verdict);
  try {
    return dispatch(program, words);
  } catch (const AdvisedError& error) {
    throw InputError{"{}\nIf this guess is right, run:\n  {}", error.cause,
                     shell_line(Words{program} + error.applied_to(words))};
  } catch (const std::invalid_argument&) {
    throw;  // A command that was refused leaves earlier figures in place.
  } catch (const WriteError&) {
    throw;  // So does one that could not write its report.
  } catch (const std::exception&) {
    set_earlier_reports_aside(words, Found::figures);
    throw;
  }
}

}  // namespace
}  // namespace axfp::cli

int main(int argc, char** argv) {
  using namespace axfp;
  // Gives std::cin a buffer of its own. All output but the help goes through C's streams.
  std::ios::sync_with_stdio(false);
  try {
    clean_up_on_signals();
    const cli::ExitStatus status = cli::run(argv[0], {argv + 1, argv + argc});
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
