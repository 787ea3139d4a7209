#include "support/files.hpp"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <mutex>
#include <set>
#include <sstream>
#include <system_error>

#include "support/error.hpp"
#include "support/interrupt.hpp"
#include "support/run_files.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

std::string last_error() { return std::generic_category().message(errno); }

struct LiveFolders {
  std::mutex mutex;
  std::set<fs::path> paths;
};

/// Never destroyed, since a signal may come while the program exits.
LiveFolders& live_folders() {
  static auto* const folders = new LiveFolders;
  return *folders;
}

/// A file in a scratch folder counts as neither an input nor an output of the run.
bool is_in_scratch_folder(const fs::path& path) {
  const std::lock_guard lock{live_folders().mutex};
  for (fs::path above = path; above.has_relative_path(); above = above.parent_path()) {
    if (live_folders().paths.contains(above)) return true;
  }
  return false;
}

fs::path staging_parent(const Destination& destination) {
  destination.prepare();
  return destination.is_stream() ? fs::temp_directory_path() : destination.path().parent_path();
}

}  // namespace

std::ifstream open_for_reading(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    throw InputError{"cannot read {}: it is a folder", path.string()};
  }
  std::ifstream file{path, std::ios::binary};
  if (!file) throw InputError{"cannot read {}: {}", path.string(), last_error()};
  if (!is_in_scratch_folder(path)) note_input(path);
  return file;
}

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  std::ifstream file = open_for_reading(path);
  const auto too_long = [&] {
    return InputError{"{}: too long: the limit is {}", path.string(), counted(max_bytes, "byte")};
  };
  std::error_code has_no_size;
  const std::uintmax_t size = fs::file_size(path, has_no_size);
  if (size > max_bytes && !has_no_size) throw too_long();
  std::string content;
  if (!has_no_size) content.reserve(size);
  std::array<char, 1 << 16> chunk{};
  while (file.read(chunk.data(), chunk.size()).gcount() > 0) {
    content.append(chunk.data(), file.gcount());
    if (content.size() > max_bytes) throw too_long();
  }
  if (file.bad()) throw InputError{"cannot read {}: {}", path.string(), last_error()};
  return content;
}

void write_file(const fs::path& path, std::string_view content) {
  const Destination destination{path};
  if (destination.is_stream()) {
    destination.prepare();
    std::istringstream stream{std::string{content}};
    return destination.append(stream);
  }
  const StagedFile staged{path};
  std::ofstream file{staged.path(), std::ios::binary};
  file << content;
  file.close();
  if (!file) destination.fail(errno);
  staged.commit();
}

void require_writable(const fs::path& path) { const StagedFile trial{path}; }

ScratchFolder::ScratchFolder(const fs::path& parent, const std::string& prefix) {
  std::string name = fs::absolute(parent / (prefix + "XXXXXX")).string();
  const std::lock_guard lock{live_folders().mutex};
  if (::mkdtemp(name.data()) == nullptr) {
    throw ToolError{"cannot write in {}: {}", parent.string(), last_error()};
  }
  path_ = name;
  live_folders().paths.insert(path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
  const std::lock_guard lock{live_folders().mutex};
  live_folders().paths.erase(path_);
}

void set_removed_on_signal(const fs::path& path, bool is_removed) {
  const std::lock_guard lock{live_folders().mutex};
  if (is_removed) {
    live_folders().paths.insert(path);
  } else {
    live_folders().paths.erase(path);
  }
}

void remove_scratch_folders_for_good() {
  live_folders().mutex.lock();
  for (const fs::path& path : live_folders().paths) {
    // Other threads still run, and may add or remove a file meanwhile.
    constexpr int attempts = 100;
    std::error_code error;
    for (int attempt = 0; attempt < attempts && fs::exists(path, error); ++attempt)
      fs::remove_all(path, error);
  }
}

StagedFile::StagedFile(const fs::path& destination)
    : destination_{destination},
      folder_{staging_parent(destination_), ".axfp-partial-"},
      staged_{folder_ / "partial"},
      earlier_oversized_writes_{oversized_writes()} {}

void StagedFile::commit() const {
  halt_if_interrupted();
  // Not every writer checks its writes: Verilator's for FST does not.
  if (oversized_writes() != earlier_oversized_writes_) destination_.fail(EFBIG);
  if (!destination_.is_stream()) {
    note_output(destination_.path());
    destination_.replace_with(staged_);
    return note_written(destination_.path());
  }
  std::ifstream content = open_for_reading(staged_);
  destination_.append(content);
}

}  // namespace axfp
