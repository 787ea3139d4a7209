#include "support/options.hpp"

#include <boost/program_options/errors.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {

namespace po = boost::program_options;

OptionSpecs join(std::initializer_list<OptionSpecs> groups) {
  OptionSpecs all;
  for (const OptionSpecs& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

Options::Options(const std::vector<std::string>& words, const OptionSpecs& specs) {
  po::options_description description;
  for (const OptionSpec& spec : specs) {
    description.add_options()(std::string{spec.name}.c_str(),
                              new po::untyped_value{spec.value.empty()});
  }
  namespace style = po::command_line_style;
  try {
    const po::parsed_options parsed =
        po::command_line_parser{words}
            .options(description)
            .style(style::allow_long | style::long_allow_adjacent | style::long_allow_next)
            .run();
    for (const po::option& option : parsed.options) {
      const std::string value = option.value.empty() ? "" : option.value.front();
      if (option.string_key.empty()) {
        positionals_.push_back(value);
      } else if (value.starts_with("--") || (value.empty() && !option.value.empty())) {
        throw InputError{"--{} needs a value", option.string_key};
      } else if (!values_.emplace(option.string_key, value).second) {
        throw InputError{"--{} is given twice", option.string_key};
      }
    }
  } catch (const po::error& error) {
    throw InputError{"{}", error.what()};
  }
}

std::optional<std::string> Options::text(std::string_view name) const {
  const auto found = values_.find(name);
  if (found == values_.end()) return std::nullopt;
  return found->second;
}

std::string Options::required(std::string_view name) const {
  if (auto value = text(name)) return *value;
  throw InputError{"--{} is required", name};
}

std::optional<std::uint64_t> Options::number(std::string_view name, std::uint64_t lowest,
                                             std::uint64_t highest) const {
  const auto given = text(name);
  if (!given) return std::nullopt;
  const auto value = parse_number(*given);
  if (!value) {
    throw InputError{"--{} takes a whole number below 2^64, in decimal or as 0x..., not '{}'", name,
                     excerpt(*given)};
  }
  if (*value < lowest || *value > highest) {
    throw InputError{"--{} {} is out of range: {} {}", name, *given, lowest,
                     highest == UINT64_MAX ? "or more" : fmt::format("to {}", highest)};
  }
  return value;
}

std::optional<int> Options::small_number(std::string_view name, int lowest, int highest) const {
  const auto value = number(name, lowest, highest);
  if (!value) return std::nullopt;
  return static_cast<int>(*value);
}

void Options::set(std::string_view name, std::string value) {
  values_.insert_or_assign(std::string{name}, std::move(value));
}

void Options::at_most_one_of(std::initializer_list<std::string_view> names) const {
  std::string_view first;
  for (const std::string_view name : names) {
    if (!has(name)) continue;
    if (!first.empty()) throw InputError{"--{} and --{} contradict each other", first, name};
    first = name;
  }
}

std::vector<std::string> split_words(const std::string& line) {
  try {
    return po::split_unix(line);
  } catch (const std::runtime_error& error) {
    throw InputError{"{}: write a backslash as \\\\", error.what()};
  }
}

std::string join_words(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    const bool quoted = word.find_first_of(" \t\"'\\#,;") != std::string::npos;
    if (quoted) line += '"';
    for (const char c : word) {
      if (c == '"' || c == '\'' || c == '\\') line += '\\';
      line += c;
    }
    if (quoted) line += '"';
  }
  return line;
}

}  // namespace axfp
