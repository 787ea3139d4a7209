#include "design/module_options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/error.hpp"

namespace axfp {
namespace {

Assignments read_assignments(const Words& items, std::string_view option, std::string_view form) {
  Assignments all;
  for (const std::string& item : items) {
    const std::size_t equals = item.find('=');
    if (equals == 0 || equals == std::string::npos || equals + 1 == item.size()) {
      throw InputError{"--{} takes {}, not '{}'", option, form, excerpt(item)};
    }
    const std::string name = item.substr(0, equals);
    if (std::ranges::count(all, name, &Assignments::value_type::first) > 0) {
      throw InputError{"--{} gives {} twice", option, excerpt(name)};
    }
    all.emplace_back(name, item.substr(equals + 1));
  }
  return all;
}

Words as_words(const Assignments& assignments) {
  Words words;
  for (const auto& [name, value] : assignments) words.push_back(fmt::format("{}={}", name, value));
  return words;
}

}  // namespace

const OptionSpecs& module_option_specs() {
  static const OptionSpecs specs{
      {"source", "FILE", "one more file of your RTL; repeatable", true},
      {"include", "DIR", "one more folder of its includes; repeatable", true},
      {"define", "NAME[=VALUE]", "a macro for it; repeatable", true},
      {"top", "MODULE", "its top module, where that is ambiguous"},
      {"param", "NAME=VALUE", "a parameter of that module; repeatable", true},
      {"tie", "PORT=VALUE", "a constant input; repeatable", true},
      {"ports", "ROLE=PORT,...", "which port, or slice, plays which role, where that is in doubt"},
      {"latency", "N", "rising edges from operands to result, for RTL with no out_valid"}};
  return specs;
}

ModuleSettings read_module_settings(const Options& options, std::string_view file_option) {
  ModuleSettings settings{{options.required(file_option)}, options.text("top")};
  for (const std::string& path : options.all("source")) settings.rtl.sources.emplace_back(path);
  for (const std::string& path : options.all("include")) settings.rtl.includes.emplace_back(path);
  settings.rtl.defines = options.all("define");
  settings.parameters = read_assignments(options.all("param"), "param", "NAME=VALUE");
  settings.ties = read_assignments(options.all("tie"), "tie", "PORT=VALUE");
  if (const auto ports = options.text("ports"))
    settings.ports = read_assignments(split(*ports, ','), "ports", "ROLE=PORT,...");
  settings.latency = options.small_number("latency", 0, max_module_latency);
  return settings;
}

Words module_words(const ModuleSettings& settings) {
  Words words;
  const auto add = [&](const char* option, const std::string& value) {
    words.insert(words.end(), {option, value});
  };
  for (const auto& path : settings.rtl.sources) add("--source", path);
  for (const auto& path : settings.rtl.includes) add("--include", path);
  for (const std::string& define : settings.rtl.defines) add("--define", define);
  if (settings.top) add("--top", *settings.top);
  for (const std::string& each : as_words(settings.parameters)) add("--param", each);
  for (const std::string& each : as_words(settings.ties)) add("--tie", each);
  if (!settings.ports.empty())
    add("--ports", fmt::format("{}", fmt::join(as_words(settings.ports), ",")));
  if (settings.latency) add("--latency", std::to_string(*settings.latency));
  return words;
}

std::string module_label(const ModuleSettings& settings) {
  const std::filesystem::path& file = settings.rtl.file;
  // A folder may be named with a slash at its end.
  const Words name{(file.has_filename() ? file : file.parent_path()).filename().string()};
  return fmt::format(
      "{}", fmt::join(name + as_words(settings.parameters) + as_words(settings.ties), " "));
}

}  // namespace axfp
