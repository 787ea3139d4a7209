#include "design/user_rtl.hpp"

#include "support/error.hpp"
#include "support/files.hpp"

namespace axfp {

std::shared_ptr<const UserRtl> read_user_rtl(const fs::path& folder) {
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
  return std::make_shared<const UserRtl>(UserRtl{folder, std::move(sources)});
}

bool is_rtl_header(const SourceFile& file) {
  return file.name.ends_with(".svh") || file.name.ends_with(".vh");
}

}  // namespace axfp
