#include "frontend/tool_reading.hpp"

#include <algorithm>

#include "frontend/tool_input.hpp"

namespace axfp::frontend {

ToolReading::ToolReading(const RtlSnapshot& rtl, const Words& macros)
    : preprocessor_{macros, [this](const Include& include) -> const VerilogFile* {
                      const auto found = files_.find(std::string{tool_folder} + include.name);
                      return found != files_.end() ? &found->second : nullptr;
                    }} {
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

bool has_simulation_code(const RtlSnapshot& rtl) {
  const auto hides_a_region = [](const RtlFile& file) {
    const std::string text = lower_case(file.text);
    return text.find("translate_off") != text.npos || text.find("synthesis_off") != text.npos;
  };
  if (std::ranges::any_of(rtl.files(), hides_a_region)) return true;
  const ToolReading simulated{rtl, verilator_macros()};
  const ToolReading synthesised{rtl, yosys_macros()};
  return std::ranges::any_of(simulated.tokens(),
                             [](const Token& token) { return token.is_one_of("assert assume"); }) ||
         !std::ranges::equal(simulated.tokens(), synthesised.tokens(), {}, &Token::text,
                             &Token::text);
}

}  // namespace axfp::frontend
