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
      {"nan", "any", "any NaN matches the NaN of a --dut or of a vector file"},
      {"reset-clocks", "N", "how many clocks each reset of a --dut lasts (default: 1)"}};
  return specs;
}

DutSettings read_dut_settings(const Options& options) {
  DutSettings settings{read_module_settings(options, "dut"), read_any_nan(options)};
  if (const auto names = options.text("ignore")) {
    for (const std::string& name : split(*names, ',')) settings.ignored |= parse_class(name);
  }
  settings.reset_clocks = options.small_number("reset-clocks", 1, max_latency).value_or(1);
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
  if (settings.reset_clocks > 1)
    words.insert(words.end(), {"--reset-clocks", std::to_string(settings.reset_clocks)});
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

bool is_ignored(const Design& design, ClassSet ignored, const Operation& operation) {
  if (ignored == 0) return false;
  Result unflushed;
  design.unit->compute(
      design, Operations{{operation.operands, {operation.mode.rounding, Denormals::allow}}},
      {&unflushed, 1});
  ClassSet classes = result_classes(design.out_format, unflushed.bits, unflushed.flags);
  auto operand = operation.operands.begin();
  for (const OperandColumn& column : operand_columns(design))
    classes |= operand_classes(column.format, *operand++);
  return (classes & ignored) != 0;
}

MatchRule match_rule(const Design& design) { return design.dut ? design.dut->rule : MatchRule{}; }

}  // namespace axfp
