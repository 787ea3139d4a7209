// Reading the files of one snapshot, and searching folders for the file that defines a module.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "import/rtl/file_list.hpp"
#include "import/rtl/memory_file.hpp"
#include "import/rtl/verilog_file.hpp"
#include "support/sources.hpp"

namespace axfp::frontend {

/// Each file is read once, by however many paths it is reached.
class FileStore {
 public:
  /// Reads files from the disk.
  explicit FileStore(Slang& slang) : slang_{slang} {}
  /// Reads only these files, which are in memory.
  FileStore(const Sources& files, Slang& slang);

  /// The first file that `name` gives from one of the folders.
  std::optional<std::filesystem::path> find(const std::string& name, const Paths& folders) const;

  const VerilogFile& verilog(const std::filesystem::path& path);
  /// A data file's text, as plain_memory_text() rewrites it.
  std::string data(const std::filesystem::path& path, Radix radix);
  bool have_same_text(const std::filesystem::path& first,
                      const std::filesystem::path& second) const;

  /// The files that define a module or a package, in the first of `places` that has any. A place is
  /// a file or a folder. Of several, one that is named after it is preferred.
  Paths definers(const std::string& name, const Paths& places);

  /// A key that is equal for all paths that lead to one file.
  std::filesystem::path identity(const std::filesystem::path& path) const;

 private:
  std::string read(const std::filesystem::path& path);
  /// The texts of the Verilog files in a place.
  using Neighbours = std::map<std::filesystem::path, std::string>;
  const Neighbours& neighbours_in(const std::filesystem::path& place);
  bool defines(const Neighbours::value_type& file, const std::string& name);

  Slang& slang_;
  std::optional<std::map<std::filesystem::path, std::string>> in_memory_;
  std::map<std::filesystem::path, VerilogFile> verilog_;
  std::map<std::filesystem::path, Neighbours> neighbours_;
  std::size_t bytes_ = 0;
  std::size_t count_ = 0;
};

}  // namespace axfp::frontend
