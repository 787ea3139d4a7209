#include "design/options/dut_options.hpp"

#include <fmt/format.h>

#include "support/error.hpp"
#include "support/option_groups.hpp"

namespace axfp {
namespace {

ClassSet parse_class(const AnyOption& option, const std::string& name) {
  Words names;
  for (int number = 0; number < operation_class_count; ++number) {
    const auto kind = static_cast<OperationClass>(number);
    if ((special_classes & class_bit(kind)) == 0) continue;
    if (lower_case(name) == to_string(kind)) return class_bit(kind);
    names.emplace_back(to_string(kind));
  }
  throw InputError{"{} has no class '{}': use {}", option.flag(), excerpt(name),
                   alternatives(names)};
}

}  // namespace

std::string class_names(ClassSet classes) {
  std::vector<std::string_view> names;
  for (int number = 0; number < operation_class_count; ++number) {
    if ((classes >> number & 1) != 0)
      names.push_back(to_string(static_cast<OperationClass>(number)));
  }
  return fmt::format("{}", fmt::join(names, ","));
}

ClassSet ClassNames::parse(const AnyOption& option, const std::string& text) {
  ClassSet classes = 0;
  for (const std::string& name : split(text, ',')) classes |= parse_class(option, name);
  return classes;
}

Words dut_words(DutOptions dut, ModuleOptions module) {
  if (!dut.takes_any_nan()) dut.nan.clear();
  if (dut.reset_clocks.is(1)) dut.reset_clocks.clear();
  const auto respell = [](auto& option) {
    if (option) option.set(*option);
  };
  respell(module.latency);
  respell(dut.ignore);
  respell(dut.reset_clocks);

  const Words file = dut.file.words();
  dut.file.clear();
  return file + words_of(module, dut);
}

}  // namespace axfp
