#include "support/context.hpp"

#include <map>
#include <mutex>

#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp {

std::optional<fs::path> Context::find_shipped(const fs::path& relative) const {
  const fs::path folder = program.parent_path();
  for (const fs::path& root : {folder, folder.parent_path()}) {
    std::error_code ignored;
    if (fs::exists(root / relative, ignored)) return root / relative;
  }
  return std::nullopt;
}

std::string Context::program_identity() const {
  static std::mutex guard;
  static std::map<fs::path, std::string> known;
  const std::lock_guard lock{guard};
  std::string& identity = known[program];
  if (identity.empty()) identity = content_hash({read_file(program, std::size_t{1} << 32)});
  return identity;
}

}  // namespace axfp
