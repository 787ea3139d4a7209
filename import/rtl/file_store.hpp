#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "import/rtl/file_list.hpp"
#include "import/rtl/memory_file.hpp"
#include "import/rtl/tokens.hpp"
#include "support/sources.hpp"

namespace axfp::frontend {

/// The files of one snapshot in the making. Each is read once, by however many paths it is reached.
class FileStore {
 public:
  /// On the disk.
  FileStore() = default;
  /// With these files in the disk's place.
  explicit FileStore(const Sources& files);

  /// The first file that `name` gives from one of the folders.
  std::optional<std::filesystem::path> find(const std::string& name, const Paths& folders) const;

  const VerilogFile& verilog(const std::filesystem::path& path);
  /// As plain_memory_text() gives it.
  std::string data(const std::filesystem::path& path, Radix radix);
  bool have_same_text(const std::filesystem::path& first,
                      const std::filesystem::path& second) const;

  /// The files that define a module or a package, in the first of `places` that has any. A place is
  /// a file or a folder. Of several, one that is named after it is preferred.
  Paths definers(const std::string& name, const Paths& places);

  /// The same for every path to one file.
  std::filesystem::path identity(const std::filesystem::path& path) const;

 private:
  std::string read(const std::filesystem::path& path);
  const std::map<std::string, Paths>& index_of(const std::filesystem::path& place);

  std::optional<std::map<std::filesystem::path, std::string>> in_memory_;
  std::map<std::filesystem::path, VerilogFile> verilog_;
  std::map<std::filesystem::path, std::map<std::string, Paths>> indexes_;
  std::size_t bytes_ = 0;
  std::size_t count_ = 0;
};

}  // namespace axfp::frontend
