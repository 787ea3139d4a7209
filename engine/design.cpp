#include "engine/design.hpp"

#include "engine/model_engine.hpp"
#include "engine/user_core.hpp"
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

bool has_verilog_core(const Design& design) {
  return design.user_core && !design.user_core->verilog.empty();
}

bool reads_rom(const Design& design) {
  return design.core.table() != nullptr && !has_verilog_core(design);
}

bool has_products(const Design& design) {
  return !design.user_core || design.user_core->products.is_whole();
}

void require_products(const Design& design, std::string_view what) {
  if (has_products(design)) return;
  throw InputError{
      "{} needs a table of the core, and the limit is n = {}, but {} has n = {}. Its Verilog runs "
      "on the rtl and netlist engines, and 'lut info' measures either form on a sample",
      what, IntegerCore::max_whole_bits, design.user_core->name, design.user_core->products.bits};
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
  const bool has_core = design.algo != CoshAlgo::cr;
  if (design.user_core) {
    words.insert(words.end(), design.user_core->words.begin(), design.user_core->words.end());
  } else if (design.core.table() != nullptr) {
    add("--lut", design.table_path.string());
    if (design.table_is_swapped) words.emplace_back("--swap-operands");
  } else if (has_core) {
    add("--core", to_string(design.core.kind()));
  }
  if (has_core && !design.user_core) add("--mant", std::to_string(design.core.mant()));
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
