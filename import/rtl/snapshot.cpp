#include "import/rtl/snapshot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <functional>

#include "import/rtl/file_list.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

/// The identifiers of RTL that axfp wrote, without its // comments. It has no other comments or
/// strings that name a module, so this needs no lexer, and our units run with no pyslang.
std::vector<std::string_view> words_of_axfp_rtl(std::string_view text) {
  const auto is_in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  std::vector<std::string_view> words;
  for (const auto* at = text.begin(); at != text.end();) {
    if (is_in_word(*at)) {
      at = words.emplace_back(at, std::find_if_not(at, text.end(), is_in_word)).end();
    } else {
      at = std::string_view{at, text.end()}.starts_with("//") ? std::find(at, text.end(), '\n')
                                                              : at + 1;
    }
  }
  return words;
}

RtlFile axfp_file(const SourceFile& file) {
  if (!frontend::is_verilog_source(file.name)) return {RtlFile::Kind::data, file.name, file.text};
  RtlFile made{RtlFile::Kind::source, file.name, file.text};
  std::string_view before;
  for (const std::string_view word : words_of_axfp_rtl(file.text)) {
    if (before == "module" || before == "package") {
      made.defines.emplace(word);
    } else if (word.starts_with("axfp_") || word.find("__") != word.npos) {
      // An export has NAME__ for axfp_.
      made.uses.emplace(word);
    }
    before = word;
  }
  return made;
}

}  // namespace

void RtlFile::add(const frontend::Outline& outline) {
  for (const frontend::Definition& definition : outline.definitions)
    defines.insert(definition.name);
  uses.insert(outline.modules_used.begin(), outline.modules_used.end());
  uses.insert(outline.packages_used.begin(), outline.packages_used.end());
}

RtlSnapshot::RtlSnapshot(Content content)
    : content_{std::make_shared<const Content>(std::move(content))} {
  std::vector<std::string_view> parts;
  std::string edits;
  for (const RtlFile& file : files()) {
    parts.insert(parts.end(),
                 {file.kind == RtlFile::Kind::source ? "+" : "", file.name, file.text});
    for (const auto& [reading, changes] : file.edits) {
      edits += fmt::format("{} {} {} {}\n", file.name, static_cast<int>(reading.tool),
                           reading.macro, reading.has_checks);
      for (const auto& [offset, length, text] : changes)
        edits += fmt::format("{} {} {} {}\n", offset, length, text.size(), text);
    }
  }
  if (!edits.empty()) parts.emplace_back(edits);
  hash_ = content_hash(parts);
}

RtlSnapshot RtlSnapshot::with(const Sources& generated) const {
  Content content = *content_;
  for (const SourceFile& file : generated) {
    RtlFile added = axfp_file(file);
    std::erase_if(content.modules,
                  [&](const RtlModule& module) { return module.file == file.name; });
    for (const std::string& name : added.defines) {
      const auto other = std::ranges::find(content.modules, name, &RtlModule::name);
      if (other != content.modules.end()) {
        throw InputError{"{}: axfp needs the name {} for a module of its own, but {} defines it",
                         label(), name, other->file};
      }
      content.modules.push_back({name, file.name});
    }
    const auto old = std::ranges::find(content.files, file.name, &RtlFile::name);
    if (old == content.files.end()) {
      content.files.push_back(std::move(added));
    } else {
      added.kind = old->kind;
      *old = std::move(added);
    }
  }
  return RtlSnapshot{std::move(content)};
}

Sources RtlSnapshot::data_files() const {
  Sources data;
  for (const RtlFile& file : files()) {
    if (file.kind == RtlFile::Kind::data) data.push_back({file.name, file.text});
  }
  return data;
}

RtlSnapshot snapshot_of_axfp_rtl(const Sources& files, const std::string& label) {
  std::map<std::string, RtlFile> waiting;
  for (const SourceFile& file : files) waiting.emplace(file.name, axfp_file(file));
  RtlSnapshot::Content content{label};
  const std::function<void(const std::string&)> place = [&](const std::string& name) {
    auto node = waiting.extract(name);
    if (node.empty()) return;
    RtlFile& file = node.mapped();
    for (const std::string& used : file.uses) {
      if (used.ends_with("_pkg")) place(used + ".sv");
    }
    for (const std::string& defined : file.defines) content.modules.push_back({defined, file.name});
    content.files.push_back(std::move(file));
  };
  while (!waiting.empty()) place(waiting.begin()->first);
  return RtlSnapshot{std::move(content)};
}

}  // namespace axfp
