// The on-disk cache of things that are slow to build, such as Verilated designs and netlists.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace axfp {

/// A folder of built files, each named after everything that went into it.
///
/// A file appears by renaming, so a reader needs no lock and a killed run leaves no half of one.
/// A lock only keeps parallel runs from building the same file twice.
class Cache {
 public:
  /// An empty path means axfp/ under $XDG_CACHE_HOME, or under ~/.cache.
  explicit Cache(const std::filesystem::path& folder = {});

  const std::filesystem::path& folder() const { return folder_; }

  /// Builds a file somewhere in an empty scratch folder, and returns its path.
  using Builder = std::function<std::filesystem::path(const std::filesystem::path& scratch)>;
  using Check = std::function<bool(const std::filesystem::path& file)>;

  /// The path of the entry `name`, which is built first if it is missing or fails `is_sound`.
  std::filesystem::path obtain(const std::string& name, const Check& is_sound,
                               const Builder& build) const;

 private:
  std::filesystem::path folder_;
};

/// Whether an ELF file is as long as its header says. Loading a truncated library would crash.
bool is_complete_elf(const std::filesystem::path& file);

}  // namespace axfp
