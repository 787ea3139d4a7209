#include "import/rtl/file_store.hpp"

#include <algorithm>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp::frontend {

FileStore::FileStore(const Sources& files, Slang& slang)
    : slang_{slang}, in_memory_{std::in_place} {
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
  return verilog_.try_emplace(key, path, read(path), slang_).first->second;
}

std::string FileStore::data(const fs::path& path, Radix radix) {
  return plain_memory_text(without_byte_order_mark(read(path), path), radix, path);
}

bool FileStore::have_same_text(const fs::path& first, const fs::path& second) const {
  return identity(first) == identity(second) ||
         read_file(first, max_rtl_file_bytes) == read_file(second, max_rtl_file_bytes);
}

const FileStore::Neighbours& FileStore::neighbours_in(const fs::path& place) {
  const fs::path key = identity(place.empty() ? "." : place);
  const auto [entry, is_new] = neighbours_.try_emplace(key);
  Neighbours& found = entry->second;
  if (!is_new || in_memory_) return found;
  std::error_code ignored;
  if (fs::is_regular_file(key, ignored)) found[place];
  for (const fs::directory_entry& file : fs::directory_iterator{key, ignored}) {
    if (is_verilog_source(file.path()) && file.is_regular_file(ignored))
      found[place / file.path().filename()];
  }
  for (auto& [path, text] : found) {
    try {
      text = without_byte_order_mark(read_file(path, max_rtl_file_bytes), path);
    } catch (const InputError&) {
      // A neighbour that can't be read is no fault of a design that doesn't need it.
      text.clear();
    }
  }
  return found;
}

bool FileStore::defines(const Neighbours::value_type& file, const std::string& name) {
  const auto& [path, text] = file;
  // So slang sees few of the neighbours, and a host without it may have others.
  if (path.stem() != name && text.find(name) == std::string::npos) return false;
  std::vector<Definition> definitions;
  try {
    definitions = VerilogFile{path, text, slang_}.outline.definitions;
  } catch (const InputError&) {
    definitions.clear();
  }
  // A broken file still claims the module that it is named after, or a backup would stand in.
  if (definitions.empty()) return path.stem() == name;
  return std::ranges::count(definitions, name, &Definition::name) > 0;
}

Paths FileStore::definers(const std::string& name, const Paths& places) {
  for (const fs::path& place : places) {
    for (const bool is_namesake : {true, false}) {
      Paths found;
      for (const auto& file : neighbours_in(place)) {
        if ((file.first.stem() == name) == is_namesake && defines(file, name))
          found.push_back(file.first);
      }
      if (!found.empty()) return found;
    }
  }
  return {};
}

}  // namespace axfp::frontend
