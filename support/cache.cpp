#include "support/cache.hpp"

#include <elf.h>

#include <boost/interprocess/sync/file_lock.hpp>
#include <cstring>
#include <map>
#include <mutex>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace axfp {
namespace {

fs::path default_folder() {
  if (const auto caches = environment_variable("XDG_CACHE_HOME")) return fs::path{*caches} / "axfp";
  if (const auto home = environment_variable("HOME")) return fs::path{*home} / ".cache/axfp";
  throw InputError{"neither XDG_CACHE_HOME nor HOME is set: name a cache with --cache DIR"};
}

/// File locks belong to a process, so its threads need a lock among themselves too.
std::mutex& mutex_for(const fs::path& entry) {
  static std::mutex guard;
  static std::map<fs::path, std::mutex> mutexes;
  const std::lock_guard lock{guard};
  return mutexes[entry];
}

/// With the entry's lock held, any scratch folder of its name is a killed run's.
void remove_abandoned(const fs::path& work, const std::string& prefix) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator{work}) {
    if (entry.path().filename().string().starts_with(prefix)) fs::remove_all(entry.path(), ignored);
  }
}

}  // namespace

Cache::Cache(const fs::path& folder)
    : folder_{fs::absolute(folder.empty() ? default_folder() : folder)} {}

fs::path Cache::obtain(const std::string& name, const Check& is_sound, const Builder& build) const {
  fs::path entry = folder_ / name;
  if (is_sound(entry)) return entry;

  const fs::path work = folder_ / "work";
  const std::string stem = entry.filename().string();
  const fs::path lock_path = work / (stem + ".lock");
  const std::lock_guard among_threads{mutex_for(entry)};
  std::error_code error;
  fs::create_directories(work, error);
  if (!error) fs::create_directories(entry.parent_path(), error);
  if (error || !std::ofstream{lock_path, std::ios::app}) {
    throw ToolError{"cannot write to the cache {}{}: name another with --cache DIR",
                    folder_.string(), error ? " (" + error.message() + ")" : ""};
  }
  boost::interprocess::file_lock file_lock{lock_path.c_str()};
  const std::lock_guard among_processes{file_lock};
  if (is_sound(entry)) return entry;

  remove_abandoned(work, stem + '-');
  const ScratchFolder scratch{work, stem + '-'};
  fs::rename(build(scratch.path()), entry);
  return entry;
}

bool is_complete_elf(const fs::path& file) {
  Elf64_Ehdr header{};
  std::ifstream stream{file, std::ios::binary};
  if (!stream.read(reinterpret_cast<char*>(&header), sizeof header)) return false;
  // The section headers come last.
  const std::uint64_t end = header.e_shoff + std::uint64_t{header.e_shnum} * header.e_shentsize;
  return std::memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 && fs::file_size(file) >= end;
}

}  // namespace axfp
