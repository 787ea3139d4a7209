#include "design/dut.hpp"

#include <fmt/format.h>

#include "support/error.hpp"

namespace axfp {
namespace {

ClassSet parse_class(const std::string& name) {
  Words names;
  for (int number = 0; number < operation_class_count; ++number) {
    const auto kind = static_cast<OperationClass>(number);
    if ((special_classes & class_bit(kind)) == 0) continue;
    if (lower_case(name) == to_string(kind)) return class_bit(kind);
    names.emplace_back(to_string(kind));
  }
  throw InputError{"--ignore has no class '{}': use {}", excerpt(name), alternatives(names)};
}

}  // namespace

const OptionSpecs& dut_option_specs() {
  static const OptionSpecs specs{
      {"dut", "FILE",
       "your own whole unit, in place of our RTL: Verilog, SystemVerilog or a .f list"},
      {"ignore", "CLASS,...",
       "for it, leave out zero, subnormal, infinity, nan, overflow, underflow"},
      {"nan", "any", "any NaN matches the NaN of a --dut or of a vector file"}};
  return specs;
}

DutSettings read_dut_settings(const Options& options) {
  DutSettings settings{read_module_settings(options, "dut"), read_any_nan(options)};
  if (const auto names = options.text("ignore")) {
    for (const std::string& name : split(*names, ',')) settings.ignored |= parse_class(name);
  }
  return settings;
}

bool read_any_nan(const Options& options) {
  const std::string rule = options.text("nan").value_or("exact");
  if (rule != "any" && rule != "exact") throw InputError{"--nan takes any or exact"};
  return rule == "any";
}

Words dut_words(const DutSettings& settings) {
  Words words = Words{"--dut", settings.module.rtl.file} + module_words(settings.module);
  if (settings.any_nan) words.insert(words.end(), {"--nan", "any"});
  if (settings.ignored != 0) words.insert(words.end(), {"--ignore", class_names(settings.ignored)});
  return words;
}

std::string class_names(ClassSet classes) {
  std::vector<std::string_view> names;
  for (int number = 0; number < operation_class_count; ++number) {
    if ((classes >> number & 1) != 0)
      names.push_back(to_string(static_cast<OperationClass>(number)));
  }
  return fmt::format("{}", fmt::join(names, ","));
}

MatchRule match_rule(const Design& design) { return design.dut ? design.dut->rule : MatchRule{}; }

}  // namespace axfp
