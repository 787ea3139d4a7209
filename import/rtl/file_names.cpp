#include "import/rtl/file_names.hpp"

#include <algorithm>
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

bool is_readmem(const Token& token) { return token == "$readmemh" || token == "$readmemb"; }

Radix radix_of(const Token& call) { return call == "$readmemh" ? Radix::hex : Radix::binary; }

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

void FileNames::rewrite(TokenSpan tokens, const std::string& literal) {
  const Token& first = tokens.front();
  const std::size_t length = tokens.back().offset() + tokens.back().text.size() - first.offset();
  const auto edit = edits_[first.file].try_emplace(first.offset(), Edit{length, literal}).first;
  if (edit->second.text != literal) {
    throw InputError{"{}: this names now one file and now another, which axfp can't follow",
                     first.place()};
  }
}

const VerilogFile* FileNames::follow(const Include& include) {
  const auto path = search(include.name, include.from);
  const VerilogFile* file = path ? &store_.verilog(*path) : nullptr;
  if (file != nullptr) included_.insert(file);
  const std::string literal =
      file != nullptr ? '"' + name_of(*file) + '"' : missing_file_literal(include.name);
  if (!include.argument.empty()) {
    rewrite(include.argument, literal);
    return file;
  }
  if (file != nullptr && name_of(*file) == include.name) return file;
  const std::string name = fs::path{include.name}.lexically_normal();
  const RtlFile alias{RtlFile::Kind::header, name, "`include " + literal + '\n'};
  if (taken_.insert(name).second) others_[name] = alias;
  if (!leads_down(include.name) || others_[name].text != alias.text) {
    throw InputError{
        "{}: a macro includes \"{}\". Write that include outside the macro, or use a name that is "
        "relative, unique and without \"..\"",
        include.from->path.string(), include.name};
  }
  return file;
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

void FileNames::follow_literal(const Token& literal, const Token* call) {
  const bool is_argument = call != nullptr;
  const std::string name = literal.bare();
  const auto path = search(name, literal.file);
  if (!path) {
    if (is_argument && literal.file != nullptr) {
      // A generated file may yet supply a plain name.
      if (!leads_down(name)) rewrite({&literal, 1}, missing_file_literal(name));
    } else if (may_lead_out(name)) {
      throw InputError{
          "{}: \"{}\" is no file. A name for $readmemh that is put together must be relative and "
          "without \"..\", and its file given with --source",
          literal.place(), excerpt(name)};
    }
    return;
  }
  if (!is_argument && is_verilog_source(*path)) return;
  const Radix radix = is_argument ? radix_of(*call) : is_data_file(*path) ? radix_ : Radix::unknown;
  const std::string normal = fs::path{name}.lexically_normal();
  if (literal.file == nullptr || (leads_down(name) && !taken_.contains(normal))) {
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
  if (own != normal || !leads_down(name)) rewrite({&literal, 1}, '"' + own + '"');
}

void FileNames::follow_data(TokenSpan tokens) {
  const auto is_whole_argument = [&](std::size_t at) {
    return is_readmem(token_at(tokens, at - 2)) && token_at(tokens, at).kind == Token::string &&
           token_at(tokens, at + 1) == ",";
  };
  // If a name comes through a parameter, any string may be that name.
  bool is_indirect = false;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (!is_readmem(tokens[at]) || is_whole_argument(at + 2)) continue;
    is_indirect = true;
    if (radix_ != Radix::hex) radix_ = radix_of(tokens[at]);
  }
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (is_whole_argument(at)) {
      follow_literal(tokens[at], &tokens[at - 2]);
    } else if (is_indirect && tokens[at].kind == Token::string &&
               token_at(tokens, at - 2) != "$fopen") {
      follow_literal(tokens[at], nullptr);
    }
  }
}

std::vector<RtlFile> FileNames::files() const {
  std::vector<RtlFile> files;
  for (const VerilogFile* file : order_) {
    const Edits edits = edits_.contains(file) ? edits_.at(file) : Edits{};
    RtlFile made{files.size() < source_count_ ? RtlFile::Kind::source : RtlFile::Kind::header,
                 names_.at(file), text_for_tools(*file, edits), file->path,
                 edited_text(*file, edits)};
    if (made.portable_text == made.text) made.portable_text.reset();
    files.push_back(std::move(made));
  }
  for (const auto& [name, file] : others_) files.push_back(file);
  return files;
}

}  // namespace axfp::frontend
