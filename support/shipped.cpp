#include "support/shipped.hpp"

#include "support/files.hpp"

namespace axfp {

std::optional<fs::path> find_shipped(const fs::path& relative) {
  const fs::path folder = fs::read_symlink("/proc/self/exe").parent_path();
  for (const fs::path& root : {folder, folder.parent_path()}) {
    std::error_code ignored;
    if (fs::exists(root / relative, ignored)) return root / relative;
  }
  return std::nullopt;
}

}  // namespace axfp
