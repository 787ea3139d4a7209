#include "import/rtl/tool_reading.hpp"

#include "import/rtl/tool_input.hpp"

namespace axfp::frontend {

ToolReading::ToolReading(const RtlSnapshot& rtl, const Words& macros)
    : preprocessor_{macros, [this](const Include& include) -> const VerilogFile* {
                      const auto found = files_.find(std::string{tool_folder} + include.name);
                      return found != files_.end() ? &found->second : nullptr;
                    }} {
  // Our RTL's checks of its parameters are spelt differently for each tool, but hold no logic.
  preprocessor_.drop_calls_of("AXFP_REQUIRE");
  for (const RtlFile& file : rtl.files()) {
    const std::string path = std::string{tool_folder} + file.name;
    if (file.kind != RtlFile::Kind::data) files_.try_emplace(path, path, file.text);
  }
  for (const RtlFile& file : rtl.files()) {
    if (file.kind != RtlFile::Kind::source) continue;
    const Tokens own = preprocessor_.expand(files_.at(std::string{tool_folder} + file.name));
    tokens_.insert(tokens_.end(), own.begin(), own.end());
  }
}

}  // namespace axfp::frontend
