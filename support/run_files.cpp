#include "support/run_files.hpp"

#include <sys/stat.h>

#include <map>
#include <mutex>
#include <utility>

#include "support/earlier_outputs.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/folder_lock.hpp"

namespace axfp {
namespace {

/// A regular file, or a name that is yet to become one.
struct Place {
  /// Absolute, with no link in it.
  fs::path path;
  /// The device and the inode, which hard links share.
  std::optional<std::pair<dev_t, ino_t>> node;
};

/// Where a name leads. Empty for a folder, a pipe or a device, which writing can't destroy.
std::optional<Place> place_of(const fs::path& name) {
  struct stat status {};
  if (::stat(name.c_str(), &status) != 0) {
    std::error_code ignored;
    return Place{fs::is_symlink(name, ignored) ? Destination{name}.path()
                                               : fs::weakly_canonical(fs::absolute(name), ignored)};
  }
  if (!S_ISREG(status.st_mode)) return std::nullopt;
  std::error_code was_removed;
  const fs::path path = fs::canonical(name, was_removed);
  return Place{was_removed ? name : path, std::pair{status.st_dev, status.st_ino}};
}

struct Use {
  fs::path name;
  std::string owner;
  /// Several outputs may be appended to one descriptor.
  bool is_stream = false;
  bool is_written_once = false;
  bool is_written = false;
};

class Uses {
 public:
  void add(const Place& place, Use use) {
    by_path_.emplace(place.path, std::move(use));
    if (place.node) by_node_[*place.node] = place.path;
  }

  Use* find(const Place& place) {
    if (const auto found = by_path_.find(place.path); found != by_path_.end())
      return &found->second;
    const auto linked = place.node ? by_node_.find(*place.node) : by_node_.end();
    // If the file has been removed, its inode may have been reused for another.
    std::error_code ignored;
    if (linked == by_node_.end() || !fs::equivalent(linked->second, place.path, ignored))
      return nullptr;
    return &by_path_.at(linked->second);
  }

 private:
  std::map<fs::path, Use> by_path_;
  std::map<std::pair<dev_t, ino_t>, fs::path> by_node_;
};

struct Ledger {
  Uses inputs;
  Uses outputs;
  std::map<fs::path, fs::perms> removed;
  std::map<fs::path, FolderLock> locks;
  bool is_forced = false;
};

std::mutex ledger_mutex;
std::optional<Ledger> ledger;

[[noreturn]] void refuse_replacing_input(const std::string& owner, const fs::path& input) {
  throw InputError{"{} would overwrite {}, which this run reads", owner, input.string()};
}

void claim(const fs::path& path, const std::string& owner, bool is_written_once) {
  const std::lock_guard lock{ledger_mutex};
  const auto place = ledger ? place_of(path) : std::nullopt;
  if (!place) return;
  if (const Use* input = ledger->inputs.find(*place)) refuse_replacing_input(owner, input->name);
  const bool is_stream = place->node && Destination{path}.is_stream();
  const Use* other = ledger->outputs.find(*place);
  if (other != nullptr && other->owner != owner && !(other->is_stream && is_stream)) {
    throw InputError{"{} and {} would both write {}", other->owner, owner,
                     (is_stream ? other->name : path).string()};
  }
  ledger->outputs.add(*place, {path, owner, is_stream, is_written_once});
}

/// Where a report is set aside: NAME.previous, unless a file that is no report has that name.
fs::path aside_path(fs::path path) {
  do {
    path += ".previous";
  } while (found_at(path) == Found::users_file);
  return path;
}

}  // namespace

RunFiles::RunFiles() {
  const std::lock_guard lock{ledger_mutex};
  if (ledger) throw std::logic_error{"a process has one RunFiles at a time"};
  ledger.emplace();
}

RunFiles::~RunFiles() {
  const std::lock_guard lock{ledger_mutex};
  ledger.reset();
}

void note_input(const fs::path& path) {
  const std::lock_guard lock{ledger_mutex};
  const auto place = ledger ? place_of(path) : std::nullopt;
  if (!place) return;
  // Note the input before refusing it, so that it is protected even if the caller catches the
  // error.
  ledger->inputs.add(*place, {path});
  if (const Use* output = ledger->outputs.find(*place)) refuse_replacing_input(output->owner, path);
}

bool is_input(const fs::path& path) {
  const std::lock_guard lock{ledger_mutex};
  const auto place = ledger ? place_of(path) : std::nullopt;
  return place && ledger->inputs.find(*place) != nullptr;
}

void claim_output(const fs::path& path, const std::string& owner) { claim(path, owner, false); }

void claim_report(const fs::path& path, const std::string& owner) { claim(path, owner, true); }

void note_output(const fs::path& path) {
  const std::lock_guard lock{ledger_mutex};
  const auto place = ledger ? place_of(path) : std::nullopt;
  if (!place) return;
  if (const Use* input = ledger->inputs.find(*place))
    refuse_replacing_input("an output", input->name);
  Use* claimed = ledger->outputs.find(*place);
  if (claimed == nullptr) return;
  if (claimed->is_stream || (claimed->is_written_once && claimed->is_written))
    throw InputError{"{} and another output would both write {}", claimed->owner, path.string()};
  claimed->is_written = true;
}

void remove_output(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (!fs::is_regular_file(status) || is_input(path)) return;
  const Destination destination{path};
  if (destination.is_stream()) return;
  fs::remove(destination.path(), error);
  // In a folder that is read-only, the file can at least be emptied.
  if (error) fs::resize_file(destination.path(), 0, error);
  if (error) throw ToolError{"cannot remove the earlier {}: {}", path.string(), error.message()};
  const std::lock_guard lock{ledger_mutex};
  if (ledger) ledger->removed[destination.path()] = status.permissions();
}

void set_report_aside(const fs::path& path) {
  if (is_input(path)) return;
  const fs::path file = Destination{path}.path();
  const fs::perms permissions = fs::status(file).permissions();
  std::error_code error;
  fs::rename(file, aside_path(file), error);
  // If the report can't be renamed, remove it: an old PASS must not be taken for this run's.
  if (error) return remove_output(path);
  const std::lock_guard lock{ledger_mutex};
  if (ledger) ledger->removed[file] = permissions;
}

void note_written(const fs::path& path) {
  {
    const std::lock_guard lock{ledger_mutex};
    const Use* claimed = ledger ? ledger->outputs.find({path}) : nullptr;
    if (claimed == nullptr || !claimed->is_written_once) return;
  }
  remove_output(aside_path(path));
}

void lock_folder(const fs::path& folder) {
  const std::lock_guard lock{ledger_mutex};
  if (ledger) ledger->locks.try_emplace(fs::canonical(folder), folder);
}

std::optional<fs::perms> earlier_permissions(const fs::path& path) {
  const std::lock_guard lock{ledger_mutex};
  if (!ledger || !ledger->removed.contains(path)) return std::nullopt;
  return ledger->removed.at(path);
}

void allow_replacing_users_files() {
  const std::lock_guard lock{ledger_mutex};
  if (ledger) ledger->is_forced = true;
}

bool may_replace_users_files() {
  const std::lock_guard lock{ledger_mutex};
  return ledger && ledger->is_forced;
}

}  // namespace axfp
