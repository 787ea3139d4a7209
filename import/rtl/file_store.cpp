#include "import/rtl/file_store.hpp"

#include <set>

#include "import/rtl/outline.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp::frontend {

FileStore::FileStore(const Sources& files) : in_memory_{std::in_place} {
  for (const auto& [name, text] : files) in_memory_->emplace(name, text);
}

fs::path FileStore::identity(const fs::path& path) const {
  if (in_memory_) return path.lexically_normal();
  // A pipe, such as a shell's <(...), has no canonical path.
  std::error_code error;
  const fs::path canonical = fs::canonical(path, error);
  return error ? fs::absolute(path) : canonical;
}

std::optional<fs::path> FileStore::find(const std::string& name, const Paths& folders) const {
  for (const fs::path& folder : folders) {
    fs::path path = folder / name;
    std::error_code ignored;
    if (in_memory_ ? in_memory_->contains(identity(path)) : fs::is_regular_file(path, ignored)) {
      return path;
    }
  }
  return std::nullopt;
}

std::string FileStore::read(const fs::path& path) {
  if (in_memory_) return in_memory_->at(identity(path));
  std::string text = read_file(path, max_rtl_file_bytes);
  bytes_ += text.size();
  if (bytes_ > max_rtl_bytes || ++count_ > max_rtl_files) {
    throw InputError{"with {} the design is too large: the limits are {} and {}", path.string(),
                     counted(max_rtl_files, "file"), counted(max_rtl_bytes, "byte")};
  }
  return text;
}

const VerilogFile& FileStore::verilog(const fs::path& path) {
  const fs::path key = identity(path);
  const auto known = verilog_.find(key);
  if (known != verilog_.end()) return known->second;
  return verilog_.try_emplace(key, path, read(path)).first->second;
}

std::string FileStore::data(const fs::path& path, Radix radix) {
  return plain_memory_text(without_byte_order_mark(read(path), path), radix, path);
}

bool FileStore::have_same_text(const fs::path& first, const fs::path& second) const {
  return identity(first) == identity(second) ||
         read_file(first, max_rtl_file_bytes) == read_file(second, max_rtl_file_bytes);
}

const std::map<std::string, Paths>& FileStore::index_of(const fs::path& place) {
  const fs::path key = identity(place.empty() ? "." : place);
  const auto [entry, is_new] = indexes_.try_emplace(key);
  if (!is_new || in_memory_) return entry->second;
  std::error_code ignored;
  std::set<fs::path> paths;
  if (fs::is_regular_file(key, ignored)) paths.insert(place);
  for (const fs::directory_entry& file : fs::directory_iterator{key, ignored}) {
    if (is_verilog_source(file.path()) && file.is_regular_file(ignored)) {
      paths.insert(place / file.path().filename());
    }
  }
  for (const fs::path& path : paths) {
    std::set<std::string> names;
    try {
      const VerilogFile file{path, read_file(path, max_rtl_file_bytes)};
      for (const Definition& definition : outline_of(file.tokens).definitions)
        names.insert(definition.name);
    } catch (const InputError&) {
      // A neighbour that can't be read is no fault of a design that doesn't need it.
      names.clear();
    }
    // A broken file still claims the module that it is named after, or a backup would stand in.
    if (names.empty()) names.insert(path.stem().string());
    for (const std::string& name : names) entry->second[name].push_back(path);
  }
  return entry->second;
}

Paths FileStore::definers(const std::string& name, const Paths& places) {
  for (const fs::path& place : places) {
    const auto& index = index_of(place);
    const auto found = index.find(name);
    if (found == index.end()) continue;
    Paths named = found->second;
    std::erase_if(named, [&](const fs::path& path) { return path.stem() != name; });
    return named.empty() ? found->second : named;
  }
  return {};
}

}  // namespace axfp::frontend
