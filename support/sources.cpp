#include "support/sources.hpp"

#include <fstream>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp {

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
