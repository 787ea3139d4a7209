// A set of text files held in memory, such as RTL or generated code.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace axfp {

struct SourceFile {
  /// A relative path.
  std::string name;
  std::string text;
};
using Sources = std::vector<SourceFile>;

std::string hash_of(const Sources& sources);
void write_sources(const Sources& sources, const std::filesystem::path& folder);

}  // namespace axfp
