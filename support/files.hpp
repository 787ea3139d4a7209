// Reading files, writing them atomically, and scratch folders. Every file that is read or written
// here is reported to run_files.hpp, which keeps a run from overwriting its inputs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include "support/destination.hpp"

namespace axfp {

namespace fs = std::filesystem;

/// Throws InputError, with the cause, if the file can't be read.
std::ifstream open_for_reading(const fs::path& path);

/// Throws InputError if the file can't be read, or holds more than `max_bytes`.
std::string read_file(const fs::path& path, std::size_t max_bytes);

/// The file appears whole or not at all. Missing folders are created, and a link, or an old
/// file's permissions, are kept. Streams (see Destination) are written to. A path that is no good
/// is an InputError, and a write that fails is a ToolError.
void write_file(const fs::path& path, std::string_view content);

/// Refuses an output path now rather than after a long run.
void require_writable(const fs::path& path);

/// A new folder `<parent>/<prefix><random>`, removed with all that it holds.
class ScratchFolder {
 public:
  explicit ScratchFolder(const fs::path& parent = fs::temp_directory_path(),
                         const std::string& prefix = "axfp-");
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const fs::path& path() const { return path_; }
  fs::path operator/(const fs::path& name) const { return path_ / name; }

 private:
  fs::path path_;
};

/// Sets whether remove_scratch_folders_for_good() also removes `path`, such as a lock file.
void set_removed_on_signal(const fs::path& path, bool is_removed);

/// Removes every live ScratchFolder, in a program that is about to die. It keeps their mutex
/// locked, so any thread that then creates or destroys one blocks for ever.
void remove_scratch_folders_for_good();

/// An output that is written under a temporary name. commit() moves it to its destination, so that
/// a failed or killed run leaves no partial file there.
class StagedFile {
 public:
  explicit StagedFile(const fs::path& destination);

  /// The temporary file to write.
  const fs::path& path() const { return staged_; }
  void commit() const;

 private:
  Destination destination_;
  ScratchFolder folder_;
  fs::path staged_;
  std::uint64_t earlier_oversized_writes_;
};

}  // namespace axfp
