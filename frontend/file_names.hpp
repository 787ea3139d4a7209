#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "frontend/dialect.hpp"
#include "frontend/file_store.hpp"
#include "frontend/preprocessor.hpp"
#include "frontend/snapshot.hpp"

namespace axfp::frontend {

/// Gives each file of a snapshot a plain name in one folder, and points the includes and the
/// $readmemh calls at those names. A tool then has no path that leads out of the snapshot.
class FileNames {
 public:
  FileNames(FileStore& store, const FileList& list, const std::vector<const VerilogFile*>& sources);

  /// The file that an include means, or null.
  const VerilogFile* follow(const Include& include);

  /// Takes in the data files that preprocessed Verilog names.
  void follow_data(TokenSpan tokens);
  /// A data file under the name that the design will ask for.
  void add_data(const std::string& name, const std::filesystem::path& path);

  const std::string& name_of(const VerilogFile& file);
  bool is_included(const VerilogFile& file) const { return included_.contains(&file); }
  Paths search_path(const VerilogFile* from) const;

  /// The sources in their order, then the others.
  std::vector<RtlFile> files() const;

 private:
  std::string unused_name(const std::filesystem::path& path);
  void rewrite(TokenSpan tokens, const std::string& literal);
  void follow_literal(const Token& literal, bool is_argument);

  FileStore& store_;
  const FileList& list_;
  std::size_t source_count_;
  std::vector<const VerilogFile*> order_;
  std::map<const VerilogFile*, std::string> names_;
  std::set<std::string> taken_;
  std::map<const VerilogFile*, Edits> edits_;
  std::set<const VerilogFile*> included_;
  /// Data, and the headers that stand for a name that can't be rewritten.
  std::map<std::string, RtlFile> others_;
};

/// Whether a path stays below the folder that it starts from.
bool leads_down(const std::filesystem::path& path);

}  // namespace axfp::frontend
