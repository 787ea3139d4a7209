#include "import/rtl/file_names.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp::frontend {
namespace {

std::string plain_word(std::string word) {
  std::ranges::replace_if(
      word, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, '_');
  return word.substr(0, 100);
}

/// Whether a string could be the part of a path that takes it out of the snapshot.
bool may_lead_out(const std::string& part) {
  if (!part.starts_with('/')) return !leads_down(part);
  std::error_code ignored;
  return part.size() > 1 && fs::exists(part.substr(0, part.find('/', 1)), ignored);
}

Radix radix_of(const std::string& call) { return call == "$readmemh" ? Radix::hex : Radix::binary; }

/// A string literal that names no file, but from which a message can get the name back.
std::string missing_file_literal(const std::string& name) {
  return fmt::format("\"{}{}\"", missing_file_prefix, boost::replace_all_copy(name, "../", ".. /"));
}

/// "FILE:LINE", or the file alone for a string that a macro put together.
std::string place_of(const FileMention& mention, const VerilogFile& file) {
  if (mention.length == 0) return file.path.string();
  const std::string_view before = std::string_view{file.text}.substr(0, mention.offset);
  return fmt::format("{}:{}", file.path.string(), 1 + std::ranges::count(before, '\n'));
}

}  // namespace

bool leads_down(const fs::path& path) {
  return path.is_relative() && std::find(path.begin(), path.end(), "..") == path.end();
}

FileNames::FileNames(FileStore& store, const FileList& list,
                     const std::vector<const VerilogFile*>& sources)
    : store_{store}, list_{list}, source_count_{sources.size()} {
  for (const VerilogFile* file : sources) {
    name_of(*file);
    if (is_verilog_source(file->path)) used_.insert(store_.identity(file->path));
  }
}

void FileNames::note_choice(const fs::path& taken, const fs::path& meant) {
  if (!store_.have_same_text(taken, meant)) passed_over_.try_emplace(meant, taken);
}

void FileNames::require_none_hidden() const {
  for (const auto& [meant, taken] : passed_over_) {
    if (used_.contains(store_.identity(meant))) continue;
    throw InputError{"{} would not be used, since {} is found first and differs: keep one of them",
                     meant.string(), taken.string()};
  }
}

std::optional<fs::path> FileNames::search(const std::string& name, const VerilogFile* from) {
  std::optional<fs::path> path = store_.find(name, search_path(from));
  if (!path || !used_.insert(store_.identity(*path)).second) return path;
  if (const auto meant = store_.find(name, list_.named_include_folders)) note_choice(*path, *meant);
  for (const Paths* files : {&list_.further, &list_.data}) {
    for (const fs::path& given : *files) {
      if (given.filename() == path->filename()) note_choice(*path, given);
    }
  }
  return path;
}

std::string FileNames::unused_name(const fs::path& path) {
  const std::string stem = plain_word(path.stem());
  std::string extension = plain_word(path.extension());
  if (!extension.empty()) extension[0] = '.';
  std::string name = stem + extension;
  for (int copy = 2; !taken_.insert(name).second; ++copy) {
    name = fmt::format("{}-{}{}", stem, copy, extension);
  }
  return name;
}

const std::string& FileNames::name_of(const VerilogFile& file) {
  const auto [entry, is_new] = names_.try_emplace(&file);
  if (is_new) {
    fs::path path = file.path;
    // Tools and file lists go by the ending to tell a source from a header.
    const bool is_source = order_.size() < source_count_;
    if (is_source != is_verilog_source(path)) path += is_source ? ".sv" : "h";
    entry->second = unused_name(path);
    order_.push_back(&file);
  }
  return entry->second;
}

Paths FileNames::search_path(const VerilogFile* from) const {
  Paths folders = list_.include_folders;
  if (from != nullptr) folders.insert(folders.begin(), from->path.parent_path());
  folders.push_back(list_.home);
  folders.insert(folders.end(), list_.libraries.begin(), list_.libraries.end());
  return folders;
}

void FileNames::rewrite(const FileMention& mention, const VerilogFile& file,
                        const std::string& literal) {
  const auto edit = edits_[&file]
                        .try_emplace(mention.offset, Edit{mention.offset, mention.length, literal})
                        .first;
  if (edit->second.text != literal) {
    throw InputError{"{}: this names now one file and now another, which axfp can't follow",
                     place_of(mention, file)};
  }
}

void FileNames::follow_include(const FileMention& include, const VerilogFile& from) {
  const auto path = search(include.name, &from);
  const VerilogFile* file = path ? &store_.verilog(*path) : nullptr;
  if (file != nullptr) included_.insert(file);
  const std::string literal =
      file != nullptr ? '"' + name_of(*file) + '"' : missing_file_literal(include.name);
  if (include.length > 0) return rewrite(include, from, literal);
  if (file != nullptr && name_of(*file) == include.name) return;
  const std::string name = fs::path{include.name}.lexically_normal();
  const RtlFile alias{RtlFile::Kind::header, name, "`include " + literal + '\n'};
  if (taken_.insert(name).second) others_[name] = alias;
  if (!leads_down(include.name) || others_[name].text != alias.text) {
    throw InputError{
        "{}: a macro includes \"{}\". Write that include outside the macro, or use a name that is "
        "relative, unique and without \"..\"",
        from.path.string(), include.name};
  }
}

void FileNames::add_data(const std::string& name, const fs::path& path, Radix radix) {
  if (!leads_down(name)) {
    throw InputError{
        "the data file \"{}\" must be named from the design's folder or from an --include folder, "
        "and without \"..\"",
        name};
  }
  const std::string normal = fs::path{name}.lexically_normal();
  if (taken_.insert(normal).second) {
    others_[normal] = {RtlFile::Kind::data, normal, store_.data(path, radix), path};
  } else if (const fs::path& other = others_[normal].origin;
             other.empty() || store_.identity(other) != store_.identity(path)) {
    throw InputError{"two of the design's files are called {}: rename {}", name, path.string()};
  }
}

void FileNames::follow_string(const FileMention& string, const VerilogFile& file) {
  const bool is_argument = !string.call.empty();
  const bool is_written = string.length > 0;
  const std::string& name = string.name;
  const auto path = search(name, is_written ? &file : nullptr);
  if (!path) {
    if (is_argument && is_written) {
      // A missing file with a plain name keeps that name, since axfp may generate it later.
      if (!leads_down(name)) rewrite(string, file, missing_file_literal(name));
    } else if (may_lead_out(name)) {
      throw InputError{
          "{}: \"{}\" is no file. A name for $readmemh that is put together must be relative and "
          "without \"..\", and its file given with --source",
          place_of(string, file), excerpt(name)};
    }
    return;
  }
  if (!is_argument && is_verilog_source(*path)) return;
  const Radix radix = is_argument           ? radix_of(string.call)
                      : is_data_file(*path) ? radix_
                                            : Radix::unknown;
  const std::string normal = fs::path{name}.lexically_normal();
  if (!is_written || (leads_down(name) && !taken_.contains(normal))) {
    add_data(name, *path, radix);
    return;
  }
  const auto known = std::ranges::find_if(others_, [&](const auto& other) {
    const fs::path& origin = other.second.origin;
    return !origin.empty() && store_.identity(origin) == store_.identity(*path);
  });
  const std::string own = known != others_.end() ? known->first : unused_name(*path);
  if (known == others_.end())
    others_[own] = {RtlFile::Kind::data, own, store_.data(*path, radix), *path};
  if (own != normal || !leads_down(name)) rewrite(string, file, '"' + own + '"');
}

void FileNames::follow_data(const DataNames& names, const DesignFiles& design) {
  if (!names.indirect_call.empty() && radix_ != Radix::hex) radix_ = radix_of(names.indirect_call);
  for (const FileMention& string : names.strings)
    follow_string(string, *design.files.at(string.file));
}

std::vector<RtlFile> FileNames::files() const {
  std::vector<RtlFile> files;
  for (const VerilogFile* file : order_) {
    Edits edits;
    if (edits_.contains(file)) {
      for (const auto& [offset, edit] : edits_.at(file)) edits.push_back(edit);
    }
    RtlFile made{files.size() < source_count_ ? RtlFile::Kind::source : RtlFile::Kind::header,
                 names_.at(file), edited_text(file->text, edits), file->path};
    // A header needs a last line break, or a comment at its end would swallow the next line.
    if (!made.text.ends_with('\n')) made.text += '\n';
    made.add(file->outline);
    files.push_back(std::move(made));
  }
  for (const auto& [name, file] : others_) files.push_back(file);
  return files;
}

}  // namespace axfp::frontend
