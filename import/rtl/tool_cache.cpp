#include "import/rtl/tool_cache.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/sources.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

/// An entry's name holds a tag for its tools, and this file spells the tag out.
std::string versions_file(const std::string& tag) { return "tools/" + tag + ".txt"; }

std::optional<ToolEntry> newest_entry(const Cache& cache, const fs::path& name,
                                      const Cache::Check& is_sound) {
  const std::string prefix = name.stem().string() + '-';
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  std::error_code no_folder;
  for (const auto& entry : fs::directory_iterator{cache.folder() / name.parent_path(), no_folder}) {
    const fs::path& path = entry.path();
    if (path.filename().string().starts_with(prefix) && path.extension() == name.extension()) {
      entries.emplace_back(entry.last_write_time(), path);
    }
  }
  std::sort(entries.begin(), entries.end(), std::greater{});
  for (const auto& [time, path] : entries) {
    const fs::path tools =
        cache.folder() / versions_file(path.stem().string().substr(prefix.size()));
    if (fs::exists(tools) && is_sound(path)) return ToolEntry{path, read_file(tools, 1 << 16)};
  }
  return std::nullopt;
}

}  // namespace

std::string remembered_answer(const Cache& cache, const fs::path& program,
                              const std::string& question,
                              const std::function<std::string()>& ask) {
  struct stat file {};
  if (::stat(program.c_str(), &file) != 0) return ask();
  const std::string stamp = fmt::format("{} {} {} {}", file.st_ino, file.st_size,
                                        file.st_ctim.tv_sec, file.st_ctim.tv_nsec);
  const fs::path path =
      cache.folder() / "tools" / content_hash({program.string(), stamp, question});
  if (std::error_code ignored; fs::exists(path, ignored)) return read_file(path, 1 << 16);
  std::string answer = ask();
  try {
    write_file(path, answer);
  } catch (const std::exception&) {
    // The cache may be read-only, and then the answer is simply not kept.
    return answer;
  }
  return answer;
}

std::optional<ToolEntry> obtain_for_tools(const Cache& cache, const fs::path& name,
                                          const std::optional<std::string>& tools,
                                          const Cache::Check& is_sound,
                                          const Cache::Builder& build) {
  if (!tools) return newest_entry(cache, name, is_sound);
  const std::string tag = content_hash({*tools}).substr(0, 16);
  cache.obtain(
      versions_file(tag),
      [&](const fs::path& path) { return fs::exists(path) && read_file(path, 1 << 16) == *tools; },
      [&](const fs::path& scratch) {
        write_sources({{"versions", *tools}}, scratch);
        return scratch / "versions";
      });
  fs::path tagged = name;
  tagged.replace_filename(name.stem().string() + '-' + tag + name.extension().string());
  return ToolEntry{cache.obtain(tagged.string(), is_sound, build), *tools};
}

}  // namespace axfp
