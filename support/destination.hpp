// Resolves an output's name to a file or a stream, and puts the output there. Most code calls
// write_file() or uses a StagedFile (files.hpp), which are built on this.
#pragma once

#include <filesystem>
#include <istream>
#include <optional>

namespace axfp {

/// Where an output goes, once its links are followed.
class Destination {
 public:
  explicit Destination(const std::filesystem::path& name);

  /// The absolute path, with symbolic links resolved.
  const std::filesystem::path& path() const { return path_; }

  /// Whether this is a pipe, a device, or one of this process's descriptors, such as /dev/stdout,
  /// even if that is redirected to a file. A stream is appended to, and never replaced or removed.
  bool is_stream() const;

  /// Creates missing folders. Throws InputError if nothing could be written here.
  void prepare() const;

  /// Appends to a stream. Throws ToolError.
  void append(std::istream& content) const;

  /// Renames `complete`, which must be on the same file system, over the file, and gives it the old
  /// file's permissions. If this throws ToolError, the old file is untouched.
  void replace_with(const std::filesystem::path& complete) const;

  /// Throws the ToolError for a write that failed with this errno.
  [[noreturn]] void fail(int cause) const;

 private:
  std::filesystem::path name_;
  std::filesystem::path path_;
  std::optional<int> descriptor_;
};

}  // namespace axfp
