#include "support/output_folder.hpp"

#include <unistd.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "support/earlier_outputs.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/run_files.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

constexpr std::string_view record_heading =
    "# axfp-files 1: a hash of each file that axfp wrote here, by which it knows an edited one\n";

/// Whether a name lies inside the folder. A record may have come with someone else's folder, so its
/// names are not trusted.
bool stays_in_folder(const fs::path& name) {
  return name.is_relative() && std::ranges::count(name, fs::path{".."}) == 0;
}

/// Removes `subfolder` and the folders above it, as far as they are empty and below `folder`.
void remove_empty_folders(const fs::path& folder, fs::path subfolder) {
  while (!subfolder.empty() && ::rmdir((folder / subfolder).c_str()) == 0)
    subfolder = subfolder.parent_path();
}

std::string hash_at(const fs::path& path) { return content_hash({read_output(path)}); }

}  // namespace

OutputFolder::OutputFolder(fs::path folder, const std::string& command, bool is_forced,
                           const Context& context)
    : folder_{std::move(folder)},
      record_path_{folder_ / (".axfp-" + command)},
      is_forced_{is_forced},
      context_{context} {
  require_writable(record_path_);
  lock_folder(folder_);
  std::istringstream lines{read_output(record_path_)};
  for (std::string hash, name; lines >> hash && lines.get() && std::getline(lines, name);) {
    if (name.ends_with('\r')) name.pop_back();
    if (hash != "#" && stays_in_folder(name)) hashes_[name].insert(hash);
  }
}

void OutputFolder::look_for(const std::string& name) {
  const Found found = found_at(folder_ / name);
  if (found == Found::verdict || found == Found::figures) assume(name, Origin::unrecorded);
}

void OutputFolder::assume(const std::string& name, Origin origin) {
  if (stays_in_folder(name)) unlisted_.emplace(name, origin);
}

OutputFolder::Origin OutputFolder::origin_of(const std::string& name) const {
  const fs::path path = folder_ / name;
  if (found_at(path) == Found::nothing) return Origin::absent;
  if (is_sealed(path)) return Origin::unchanged;
  if (const auto recorded = hashes_.find(name); recorded != hashes_.end())
    return recorded->second.contains(hash_at(path)) ? Origin::unchanged : Origin::edited;
  return unlisted_.contains(name) ? unlisted_.at(name) : Origin::users;
}

void OutputFolder::claim(const std::string& name) {
  claimed_.insert(name);
  const fs::path path = folder_ / name;
  claim_output(path, "--out");
  const Origin origin = is_forced_ ? Origin::absent : origin_of(name);
  if (origin == Origin::edited || origin == Origin::users) {
    throw InputError{
        "{} is there, and {}: move it, name another folder, or let --force replace it",
        path.string(),
        origin == Origin::edited ? "was edited since axfp wrote it" : "axfp did not write it"};
  }
  if (fs::exists(fs::symlink_status(path.parent_path()))) require_writable(path);
}

void OutputFolder::write(const Sources& files) {
  for (const auto& [name, text] : files) {
    claim_output(folder_ / name, "--out");
    // An unchanged file stays until the new one takes its place, in case that write fails.
    if (origin_of(name) != Origin::unchanged) clear_away(name, /*is_in_the_way=*/true);
    hashes_[name].insert(content_hash({text}));
    written_.insert(name);
  }
  save_record();
  for (const auto& [name, text] : files) {
    write_file(folder_ / name, text);
    hashes_[name] = {content_hash({text})};
  }
  save_record();
}

void OutputFolder::record(const std::vector<fs::path>& files) {
  for (const fs::path& file : files) {
    const std::string name = file.lexically_relative(folder_);
    hashes_[name] = {hash_at(file)};
    written_.insert(name);
  }
  save_record();
}

std::set<std::string> OutputFolder::earlier_names() const {
  std::set<std::string> names;
  for (const auto& [name, hashes] : hashes_) names.insert(name);
  for (const auto& [name, origin] : unlisted_) names.insert(name);
  std::erase_if(names, [&](const std::string& name) { return written_.contains(name); });
  return names;
}

void OutputFolder::clear_away(const std::string& name, bool is_in_the_way) {
  const fs::path path = folder_ / name;
  const Origin origin = origin_of(name);
  if (origin == Origin::absent) hashes_.erase(name);
  const bool stays =
      !is_in_the_way && (origin == Origin::users || (origin == Origin::edited && !is_forced_));
  if (origin == Origin::absent || stays || is_input(path)) return;

  Displaced file{.name = name, .time = fs::last_write_time(path)};
  const bool may_be_lost =
      origin == Origin::unrecorded || (origin == Origin::edited && is_in_the_way);
  if (origin == Origin::unchanged || (is_forced_ && may_be_lost)) {
    file.text = read_output(path);
    remove_file(name);
  } else {
    file.moved_to = move_to_previous(folder_, name);
    context_.notice(fmt::format("{} may hold work of yours, so it is kept as {}", path.string(),
                                file.moved_to.string()));
  }
  hashes_.erase(name);
  unlisted_.erase(name);
  displaced_.push_back(std::move(file));
}

void OutputFolder::remove_file(const std::string& name) const {
  remove_output(folder_ / name);
  remove_empty_folders(folder_, fs::path{name}.parent_path());
}

void OutputFolder::remove_stale() {
  for (const std::string& name : earlier_names()) clear_away(name, /*is_in_the_way=*/false);
  save_record();
}

void OutputFolder::replace_earlier(const std::function<void()>& work) {
  replace_earlier(earlier_names(), work);
}

void OutputFolder::replace_earlier(const std::set<std::string>& names,
                                   const std::function<void()>& work) {
  const auto hashes = hashes_;
  for (const std::string& name : names) clear_away(name, claimed_.contains(name));
  save_record();
  try {
    work();
  } catch (const std::invalid_argument&) {
    put_back(hashes);
    throw;
  }
}

void OutputFolder::put_back(const std::map<std::string, std::set<std::string>>& hashes) {
  for (const std::string& name : std::exchange(written_, {})) {
    if (origin_of(name) == Origin::unchanged) remove_file(name);
  }
  for (const auto& [name, text, time, moved_to] : std::exchange(displaced_, {})) {
    const fs::path path = folder_ / name;
    if (found_at(path) != Found::nothing) continue;
    if (moved_to.empty()) {
      write_file(path, text);
      fs::last_write_time(path, time);
    } else {
      fs::create_directories(path.parent_path());
      fs::rename(moved_to, path);
      remove_empty_folders(folder_, moved_to.lexically_relative(folder_).parent_path());
    }
  }
  hashes_ = hashes;
  save_record();
}

void OutputFolder::save_record() const {
  std::string text{record_heading};
  for (const auto& [name, hashes] : hashes_) {
    for (const std::string& hash : hashes) text += fmt::format("{} {}\n", hash, name);
  }
  if (hashes_.empty()) return remove_output(record_path_);
  if (text != read_output(record_path_)) write_file(record_path_, text);
}

bool has_no_files(const fs::path& folder) {
  std::error_code is_missing;
  return std::ranges::all_of(fs::directory_iterator{folder, is_missing}, [](const auto& entry) {
    return entry.path().filename().string().starts_with(".axfp-");
  });
}

fs::path move_to_previous(const fs::path& folder, const fs::path& name) {
  fs::path kept;
  for (int number = 1; kept.empty() || fs::exists(fs::symlink_status(kept)); ++number)
    kept = folder / "previous" / fmt::format("{}.{}", name.string(), number);
  std::error_code error;
  fs::create_directories(kept.parent_path(), error);
  if (!error) fs::rename(folder / name, kept, error);
  if (error && fs::exists(folder / name))
    throw ToolError{"cannot move {}: {}", (folder / name).string(), error.message()};
  remove_empty_folders(folder, name.parent_path());
  return kept;
}

}  // namespace axfp
