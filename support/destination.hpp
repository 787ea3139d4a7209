#pragma once

#include <filesystem>
#include <istream>
#include <optional>

namespace axfp {

/// Where an output goes, once its links are followed.
class Destination {
 public:
  explicit Destination(const std::filesystem::path& name);

  /// Absolute, and no link.
  const std::filesystem::path& path() const { return path_; }

  /// A pipe, a device, or one of this process's descriptors, such as /dev/stdout, even if a file is
  /// behind it. A stream is written to, and never replaced or removed.
  bool is_stream() const;

  /// Creates missing folders. Throws InputError if nothing could be written here.
  void prepare() const;

  /// For a stream. Throws ToolError.
  void append(std::istream& content) const;

  /// For a file: `complete`, on the same file system, takes its place and its permissions.
  /// Throws ToolError, and then the old file is as it was.
  void replace_with(const std::filesystem::path& complete) const;

  /// Throws the ToolError for a write that failed with this errno.
  [[noreturn]] void fail(int cause) const;

 private:
  std::filesystem::path name_;
  std::filesystem::path path_;
  std::optional<int> descriptor_;
};

}  // namespace axfp
