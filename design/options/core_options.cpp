#include "design/options/core_options.hpp"

#include <algorithm>

#include "design/shipped_cores.hpp"
#include "support/error.hpp"
#include "support/option_groups.hpp"

namespace axfp {

std::optional<CoreKind> built_in_core(std::string_view name) {
  for (const CoreKind kind : built_in_cores) {
    if (name == to_string(kind)) return kind;
  }
  return std::nullopt;
}

std::string CoreName::parse(const AnyOption& /*option*/, const std::string& text) {
  if (built_in_core(text)) return text;
  static const Words shipped = shipped_core_names();
  if (std::ranges::count(shipped, text) > 0) return text;
  throw InputError{"unknown core '{}': use {}. Those are {}", excerpt(text), names(),
                   alternatives(shipped)};
}

std::string CoreName::names() {
  Words all;
  for (const CoreKind kind : built_in_cores) all.emplace_back(to_string(kind));
  all.emplace_back("a shipped core's name");
  return alternatives(all);
}

Words CoreName::matches(const std::string& item) {
  if (!item.ends_with('*')) return {item};
  Words found = shipped_core_names(item.substr(0, item.size() - 1));
  if (found.empty()) throw InputError{"no shipped core's name is like '{}'", excerpt(item)};
  return found;
}

MultiplierShape OperandWidths::parse(const AnyOption& option, const std::string& text) {
  const std::size_t times = text.find('x', has_hex_prefix(text) ? 2 : 0);
  const auto width = [&](const std::string& digits) {
    const auto bits = parse_number(digits);
    if (bits >= std::uint64_t{MultiplierShape::min_bits} &&
        bits <= std::uint64_t{MultiplierShape::max_bits})
      return static_cast<int>(bits.value());
    throw InputError{"{} takes N or NxM, each from {} to {}, not '{}'", option.flag(),
                     MultiplierShape::min_bits, MultiplierShape::max_bits, excerpt(text)};
  };
  return {width(text.substr(0, times)),
          width(times == std::string::npos ? text : text.substr(times + 1))};
}

void validate(const CoreRequest& request) {
  const auto& [core, code, module] = request;
  if (const AnyOption* option = first_given(module); option != nullptr && !code.rtl)
    throw InputError{"{} needs --dut or --core-rtl", option->flag()};
  require_beside(code.function, code.c);
  if (!code.rtl) require_beside(code.bits, code.c);
  if (code.is_signed && !code.names_code() && !core.lut)
    throw InputError{"--signed needs --core-rtl, --core-c or --lut"};
  at_most_one_of(core.name, code.rtl);
  at_most_one_of(core.name, core.lut, code.c);
}

Words core_words(const CoreOptions& core, const CodeOptions& code, const ModuleOptions& module) {
  // An export's default name is a hash of these words, so their order is fixed.
  if (!code.names_code())
    return words_of(core.name, core.lut, core.swap_operands, code.is_signed, core.mant);
  return words_of(code, code.beside_dut.value_or(RetiredOptions{}), module, core.lut, core.mant,
                  core.swap_operands);
}

}  // namespace axfp
