#include "engine/design.hpp"

#include "engine/model_engine.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {

std::string_view to_string(Unit unit) { return unit == Unit::mul ? "mul" : "cosh"; }

Unit parse_unit(std::string_view text) {
  for (const Unit unit : all_units) {
    if (text == to_string(unit)) return unit;
  }
  throw InputError{"unknown unit '{}': use mul or cosh", excerpt(text)};
}

Stimulus make_stimulus(const Design& design, Source source, ModeSet modes, std::uint64_t seed) {
  return {source, design.unit, design.format, design.out_format, design.core.mant(), modes, seed};
}

std::vector<std::string> design_words(const Design& design, ModeSet modes) {
  std::vector<std::string> words{std::string{to_string(design.unit)}};
  const auto add = [&](const char* option, std::string_view value) {
    words.emplace_back(option);
    words.emplace_back(value);
  };
  add("--format", to_string(design.format));
  if (design.out_format != design.format) add("--out-format", to_string(design.out_format));
  if (design.unit == Unit::cosh) add("--algo", to_string(design.algo));
  if (design.core.table() != nullptr) {
    add("--lut", design.table_path.string());
  } else {
    add("--core", to_string(design.core.kind()));
  }
  add("--mant", std::to_string(design.core.mant()));
  if (design.stages != stage_limits(design.unit).usual) {
    add("--stages", std::to_string(design.stages));
  }
  if (design.lanes > 1) add("--lanes", std::to_string(design.lanes));
  if (design.fixed_mode) {
    words.emplace_back("--fixed-mode");
    modes = {*design.fixed_mode};
  }
  if (!modes.any_rounding) add("--round", to_string(modes.base.rounding));
  if (!modes.any_denormals) add("--denorm", to_string(modes.base.denormals));
  return words;
}

std::string describe(const Design& design, ModeSet modes) {
  return shell_line(design_words(design, modes));
}

}  // namespace axfp
