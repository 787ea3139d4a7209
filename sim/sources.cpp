#include "sim/sources.hpp"

#include <algorithm>
#include <tuple>

#include "engine/user_core.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

Sources read_folder(const fs::path& folder) {
  constexpr std::size_t max_source_bytes = 64 << 20;
  std::error_code error;
  const fs::directory_iterator entries{folder, error};
  if (error) throw InputError{"cannot read --rtl-dir {}: {}", folder.string(), error.message()};
  Sources sources;
  for (const fs::directory_entry& entry : entries) {
    SourceFile file{entry.path().filename().string(), {}};
    const bool is_rtl =
        file.name.ends_with(".sv") || file.name.ends_with(".v") || is_rtl_header(file);
    // Editors keep their locks and backups under hidden names.
    if (!is_rtl || file.name.starts_with('.')) continue;
    file.text = read_file(entry.path(), max_source_bytes);
    sources.push_back(std::move(file));
  }
  if (sources.empty()) throw InputError{"--rtl-dir {} holds no .sv or .v file", folder.string()};
  return sources;
}

}  // namespace

Sources rtl_of(const Design& design, const fs::path& folder) {
  Sources sources = folder.empty() ? embedded_rtl() : read_folder(folder);
  if (has_verilog_core(design)) {
    const SourceFile core{"axfp_user_core.sv", design.user_core->verilog};
    std::erase_if(sources, [&](const SourceFile& file) { return file.name == core.name; });
    sources.push_back(core);
  }
  const auto rank = [](const SourceFile& file) {
    return std::make_tuple(!file.name.ends_with("_pkg.sv"), file.name);
  };
  std::sort(sources.begin(), sources.end(),
            [&](const SourceFile& x, const SourceFile& y) { return rank(x) < rank(y); });
  return sources;
}

bool is_rtl_header(const SourceFile& file) {
  return file.name.ends_with(".svh") || file.name.ends_with(".vh");
}

std::string hash_of(const Sources& sources) {
  std::vector<std::string_view> parts;
  for (const auto& [name, text] : sources) parts.insert(parts.end(), {name, text});
  return content_hash(parts);
}

void write_sources(const Sources& sources, const fs::path& folder) {
  for (const auto& [name, text] : sources) {
    const fs::path path = folder / name;
    fs::create_directories(path.parent_path());
    if (!(std::ofstream{path, std::ios::binary} << text << std::flush)) {
      throw ToolError{"cannot write {}", path.string()};
    }
  }
}

}  // namespace axfp
