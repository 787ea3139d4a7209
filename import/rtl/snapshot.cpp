#include "import/rtl/snapshot.hpp"

#include <algorithm>

#include "import/rtl/file_list.hpp"
#include "import/rtl/outline.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {

RtlSnapshot::RtlSnapshot(Content content)
    : content_{std::make_shared<const Content>(std::move(content))} {
  std::vector<std::string_view> parts;
  for (const RtlFile& file : files()) {
    parts.insert(parts.end(),
                 {file.kind == RtlFile::Kind::source ? "+" : "", file.name, file.text});
  }
  hash_ = content_hash(parts);
}

RtlSnapshot RtlSnapshot::with(const Sources& generated) const {
  Content content = *content_;
  for (const SourceFile& file : generated) {
    const bool is_source = frontend::is_verilog_source(file.name);
    const auto old = std::ranges::find(content.files, file.name, &RtlFile::name);
    if (old == content.files.end()) {
      content.files.push_back(
          {is_source ? RtlFile::Kind::source : RtlFile::Kind::data, file.name, file.text});
    } else {
      *old = {old->kind, file.name, file.text};
    }
    if (!is_source) continue;
    std::erase_if(content.modules,
                  [&](const RtlModule& module) { return module.file == file.name; });
    for (const auto& definition : frontend::outline_of(frontend::tokenise(file.text)).definitions) {
      const auto other = std::ranges::find(content.modules, definition.name, &RtlModule::name);
      if (other != content.modules.end()) {
        throw InputError{"{}: axfp needs the name {} for a module of its own, but {} defines it",
                         label(), definition.name, other->file};
      }
      content.modules.push_back({definition.name, file.name});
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

}  // namespace axfp
