// Keeps a run from writing over its inputs, or writing two outputs to one file, under any name or
// link.
//
// support/files.hpp reports every file that it opens or replaces, so a new input or output needs no
// code here. While no RunFiles exists, nothing is noted and nothing is refused.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace axfp {

/// Tracks one run's files for as long as it lives. Create it before the run reads its first file. A
/// process has one at a time, for all its threads.
class RunFiles {
 public:
  RunFiles();
  RunFiles(const RunFiles&) = delete;
  RunFiles& operator=(const RunFiles&) = delete;
  ~RunFiles();
};

/// Notes an input that is read without support/files.hpp, as by a compiler. Throws InputError if it
/// is one of the run's outputs.
void note_input(const std::filesystem::path& path);

bool is_input(const std::filesystem::path& path);

/// Announces an output, so that a clash is refused before the work rather than after it. `owner` is
/// for messages, such as "--json". Throws InputError for an input, or for another owner's output.
void claim_output(const std::filesystem::path& path, const std::string& owner);

/// Like claim_output(), for a file that is written once: a second write is refused too.
void claim_report(const std::filesystem::path& path, const std::string& owner);

/// Call this just before replacing a file. Throws InputError if it is an input, or another output
/// has taken it.
void note_output(const std::filesystem::path& path);

/// Removes an earlier run's output, unless this run reads it. What is written there later gets its
/// permissions. Throws ToolError.
void remove_output(const std::filesystem::path& path);

/// Renames an earlier run's report to NAME.previous, so that it is neither taken for this run's nor
/// lost. That file is removed once some run has written a new report under the name.
void set_report_aside(const std::filesystem::path& path);

/// Call this just after replacing a file. It removes the report that set_report_aside() kept.
void note_written(const std::filesystem::path& path);

/// Keeps other runs out of the folder until this one ends. Throws InputError if one is in it.
void lock_folder(const std::filesystem::path& folder);

/// The permissions that a file had before remove_output() or set_report_aside() took it away.
std::optional<std::filesystem::perms> earlier_permissions(const std::filesystem::path& path);

/// Implements --force: the run may replace the user's files, though never one of its inputs.
void allow_replacing_users_files();
bool may_replace_users_files();

}  // namespace axfp
