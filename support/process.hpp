// Runs other programs, and keeps track of them so that a signal can end them all.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace axfp {

/// Looks a bare name up in PATH; a name with a slash stands for itself.
std::optional<std::filesystem::path> find_program(const std::string& name);

struct ProcessResult {
  int status = 0;
  /// Standard output and standard error, as they were written.
  std::string output;
  /// The signal that killed the program, or 0.
  int signal = 0;
};

/// Runs a program to its end in `folder`, with no shell and no standard input. Unless `max_seconds`
/// is 0, SIGALRM ends it after that time.
ProcessResult run_process(const std::filesystem::path& program,
                          const std::vector<std::string>& arguments,
                          const std::filesystem::path& folder = ".", unsigned max_seconds = 0);

/// A program that runs beside this one, with its standard input and output as a two-way link.
/// `extra_variable` is set to 1 in its environment. Every failure is a ToolError.
class Child {
 public:
  Child(const std::filesystem::path& program, const std::vector<std::string>& arguments,
        const std::filesystem::path& folder, const std::string& extra_variable);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  /// Kills the program, unless it has finished.
  ~Child();

  void send(std::span<const std::byte> bytes);
  void receive(std::span<std::byte> bytes);
  /// Closes the program's input and waits for it to exit. Throws ToolError unless its status is 0.
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Ends every process that run_process() or a Child started, with all their descendants.
void end_children();

/// Like end_children(), in a program that is about to die. Any thread that then starts a process
/// blocks for ever.
void end_children_for_good();

/// The variable's value, unless it is unset or empty.
std::optional<std::string> environment_variable(const char* name);

}  // namespace axfp
