#include "import/loader/core_settings.hpp"

#include "design/design_options.hpp"
#include "support/error.hpp"

namespace axfp {
namespace {

ModuleSettings read_core_module(const Options& options) {
  ModuleSettings module = read_module_settings(options, "core-rtl");
  if (const auto top = options.text("core-top")) module.top = top;
  if (const auto text = options.text("core-ports")) {
    const Words names = split(*text, ',');
    if (names.size() != 3)
      throw InputError{"--core-ports takes X,Y,PRODUCT, not '{}'", excerpt(*text)};
    module.ports = {{"a", names[0]}, {"b", names[1]}, {"result", names[2]}};
  }
  return module;
}

/// "24", or "8x4".
MultiplierShape parse_widths(const std::string& text) {
  const std::size_t times = text.find('x', has_hex_prefix(text) ? 2 : 0);
  const auto width = [&](const std::string& digits) {
    const auto bits = parse_number(digits);
    if (bits >= std::uint64_t{MultiplierShape::min_bits} &&
        bits <= std::uint64_t{MultiplierShape::max_bits})
      return static_cast<int>(bits.value());
    throw InputError{"--core-bits takes N or NxM, each from {} to {}, not '{}'",
                     MultiplierShape::min_bits, MultiplierShape::max_bits, excerpt(text)};
  };
  return {width(text.substr(0, times)),
          width(times == std::string::npos ? text : text.substr(times + 1))};
}

}  // namespace

CoreSettings read_core_settings(const Options& options) {
  CoreSettings settings{.c = options.text("core-c"),
                        .c_function = options.text("core-function"),
                        .table = options.text("lut"),
                        .mant = options.small_number("mant", 1, MultiplierShape::max_bits - 1),
                        .is_signed = options.has("signed"),
                        .is_swapped = options.has("swap-operands")};
  if (options.has("core-rtl")) settings.verilog = read_core_module(options);
  if (const auto text = options.text("core-bits")) settings.widths = parse_widths(*text);
  for (const OptionSpec& spec :
       join({user_core_specs(), {{"lut", "FILE"}, {"mant", "M"}, {"swap-operands"}}})) {
    for (const std::string& value : options.all(spec.name)) {
      settings.words.push_back(fmt::format("--{}", spec.name));
      if (!spec.value.empty()) settings.words.push_back(value);
    }
  }
  return settings;
}

}  // namespace axfp
