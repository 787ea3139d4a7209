// The files that one command keeps in an --out folder, from run to run.
//
// A hidden record there, .axfp-COMMAND, has a hash of each file that the command wrote. So a later
// run can tell an unchanged file from an edited one and from the user's own, and treats them so:
//
//                 where the run writes                   anywhere else
//   unchanged     replaced                               removed
//   edited        refused; replaced by --force           stays; moved to previous/ by --force
//   the user's    refused; moved to previous/ by --force stays
//   unrecorded    moved to previous/; removed by --force the same
//
// An unrecorded file looks like the command's, but comes from a release that kept no record, or was
// copied without it. It may have been edited.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "support/context.hpp"
#include "support/sources.hpp"

namespace axfp {

/// Names are relative to the folder. One thread at a time may use it.
class OutputFolder {
 public:
  enum class Origin : std::uint8_t { absent, unchanged, edited, users, unrecorded };

  /// Locks the folder for the rest of the run. Throws InputError if another run holds it.
  OutputFolder(std::filesystem::path folder, const std::string& command, bool is_forced,
               const Context& context);

  const std::filesystem::path& path() const { return folder_; }

  /// Names a file that an earlier run may have left without recording it. If its content is that of
  /// a report, it counts as unrecorded rather than as the user's.
  void look_for(const std::string& name);
  /// Sets the origin of a file that the record lacks, where the caller can tell it.
  void assume(const std::string& name, Origin origin);

  /// Announces a file that the run will write. Throws InputError, before any work is done, if the
  /// run may not write it.
  void claim(const std::string& name);

  /// Writes each file atomically, and records it. An old file that was edited since it was claimed
  /// goes to previous/.
  void write(const Sources& files);
  /// Records files that the run wrote by other means. Their paths start with the folder's.
  void record(const std::vector<std::filesystem::path>& files);
  bool has_record_of(const std::filesystem::path& file) const {
    return hashes_.contains(file.lexically_relative(folder_));
  }

  /// Removes what earlier runs wrote and this one has not.
  void remove_stale();

  /// Runs `work` with the earlier runs' files gone, or only those of `names`, so that none is taken
  /// for a result of this run. If `work` refuses its input, the folder is put back as it was.
  void replace_earlier(const std::function<void()>& work);
  void replace_earlier(const std::set<std::string>& names, const std::function<void()>& work);

 private:
  /// A file that was removed, or moved to previous/.
  struct Displaced {
    std::string name;
    std::string text;
    std::filesystem::file_time_type time;
    std::filesystem::path moved_to;
  };

  Origin origin_of(const std::string& name) const;
  std::set<std::string> earlier_names() const;
  void clear_away(const std::string& name, bool is_in_the_way);
  void remove_file(const std::string& name) const;
  void put_back(const std::map<std::string, std::set<std::string>>& hashes);
  void save_record() const;

  std::filesystem::path folder_;
  std::filesystem::path record_path_;
  bool is_forced_;
  const Context& context_;
  /// The record. A file has both its old and its new hash while it is being replaced, so that it is
  /// recognised whenever the run is killed.
  std::map<std::string, std::set<std::string>> hashes_;
  std::map<std::string, Origin> unlisted_;
  std::set<std::string> claimed_;
  std::set<std::string> written_;
  std::vector<Displaced> displaced_;
};

/// Whether the folder is missing, or has only the hidden files that axfp keeps in it.
bool has_no_files(const std::filesystem::path& folder);

/// Moves a file to previous/NAME.N in `folder`, with the first free N, and returns that path.
/// Throws ToolError, unless the file is gone anyway.
std::filesystem::path move_to_previous(const std::filesystem::path& folder,
                                       const std::filesystem::path& name);

}  // namespace axfp
