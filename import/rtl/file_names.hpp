// Gives each file of a snapshot a plain name in one folder, and points the includes and the
// $readmemh calls at those names. A tool then has no path that leads out of the snapshot.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "import/rtl/file_store.hpp"
#include "import/rtl/snapshot.hpp"
#include "import/rtl/syntax.hpp"

namespace axfp::frontend {

class FileNames {
 public:
  FileNames(FileStore& store, const FileList& list, const std::vector<const VerilogFile*>& sources);

  /// Takes in the file that an include in `from` means.
  void follow_include(const FileMention& include, const VerilogFile& from);

  /// Takes in the data files that one tool's reading names.
  void follow_data(const DataNames& names, const DesignFiles& design);
  /// A data file under the name that the design will ask for.
  void add_data(const std::string& name, const std::filesystem::path& path) {
    add_data(name, path, radix_);
  }

  /// Looks for the file that `name` means. `from` is the file that has the name, and may be null.
  std::optional<std::filesystem::path> search(const std::string& name, const VerilogFile* from);
  /// Notes that a search took one file, where an option points to another.
  void note_choice(const std::filesystem::path& taken, const std::filesystem::path& meant);
  /// Throws InputError if an option points to a file that is never used, because a search found a
  /// different file first.
  void require_none_hidden() const;

  const std::string& name_of(const VerilogFile& file);
  bool is_included(const VerilogFile& file) const { return included_.contains(&file); }
  Paths search_path(const VerilogFile* from) const;

  /// The sources in their order, then the others.
  std::vector<RtlFile> files() const;

 private:
  std::string unused_name(const std::filesystem::path& path);
  void rewrite(const FileMention& mention, const VerilogFile& file, const std::string& literal);
  void add_data(const std::string& name, const std::filesystem::path& path, Radix radix);
  void follow_string(const FileMention& string, const VerilogFile& file);

  FileStore& store_;
  const FileList& list_;
  std::size_t source_count_;
  std::vector<const VerilogFile*> order_;
  std::map<const VerilogFile*, std::string> names_;
  std::set<std::string> taken_;
  /// Each file's edits, by their offsets.
  std::map<const VerilogFile*, std::map<std::size_t, Edit>> edits_;
  std::set<const VerilogFile*> included_;
  /// Data, and the headers that stand for a name that can't be rewritten.
  std::map<std::string, RtlFile> others_;
  /// For a data file of which it is not known whether $readmemh or $readmemb reads it.
  Radix radix_ = Radix::unknown;
  std::set<std::filesystem::path> used_;
  /// Each file that an option points to, and the one that a search took instead.
  std::map<std::filesystem::path, std::filesystem::path> passed_over_;
};

/// The name of a file that was not found gets this prefix, so that no tool finds it elsewhere.
inline constexpr std::string_view missing_file_prefix = "not-found/";

/// Whether a path stays below the folder that it starts from.
bool leads_down(const std::filesystem::path& path);

}  // namespace axfp::frontend
