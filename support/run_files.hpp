// Keeps a run's outputs off its inputs and off each other, under any name or link.
//
// support/files.hpp reports every file that it opens or replaces, so a new input or output is
// covered without a word here. With no RunFiles alive, nothing is noted and nothing refused.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace axfp {

/// One run, from before it reads its first file. A process has one at a time, for all its threads.
class RunFiles {
 public:
  RunFiles();
  RunFiles(const RunFiles&) = delete;
  RunFiles& operator=(const RunFiles&) = delete;
  ~RunFiles();
};

/// For a file that something other than support/files.hpp reads, such as a compiler. Throws
/// InputError if it is one of the run's outputs.
void note_input(const std::filesystem::path& path);

bool is_input(const std::filesystem::path& path);

/// Announces an output, so that a clash is refused before the work rather than after it. `owner` is
/// for messages, such as "--json". Throws InputError for an input, or for another owner's output.
void claim_output(const std::filesystem::path& path, const std::string& owner);

/// The same for a file that is written once: any second writer is refused too.
void claim_report(const std::filesystem::path& path, const std::string& owner);

/// Throws InputError if the file must not be replaced now.
void note_output(const std::filesystem::path& path);

/// Removes an earlier run's output, unless this run reads it. What is written there later gets its
/// permissions. Throws ToolError.
void remove_output(const std::filesystem::path& path);

/// Renames an earlier run's report to NAME.previous, so that it is neither taken for this run's nor
/// lost. That file is removed once some run has written a new report under the name.
void set_report_aside(const std::filesystem::path& path);

/// Tells that a file has been replaced.
void note_written(const std::filesystem::path& path);

/// Keeps other runs out of the folder until this one ends. Throws InputError if one is in it.
void lock_folder(const std::filesystem::path& folder);

/// Those of a file that remove_output() removed, or that was set aside.
std::optional<std::filesystem::perms> earlier_permissions(const std::filesystem::path& path);

/// --force: files of the user's may be replaced, though never an input.
void allow_replacing_users_files();
bool may_replace_users_files();

}  // namespace axfp
