#include "support/options.hpp"

#include <utility>

#include "support/error.hpp"
#include "support/option_parser.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

bool is_blank(char c) { return c == ' ' || c == '\t'; }

/// Whether `c` opens or closes a quote. `quote` is the one that is open, or 0.
bool toggles_quote(char c, char& quote) {
  if (quote == 0 ? c != '"' && c != '\'' : c != quote) return false;
  quote = quote == 0 ? c : '\0';
  return true;
}

/// The character that a backslash stands for, from what follows it.
char escaped(std::string_view rest) {
  if (rest.starts_with('n')) return '\n';
  if (rest.find_first_of(" \t\"'\\") == 0) return rest.front();
  throw InputError{"unknown escape sequence: write a backslash as \\\\"};
}

}  // namespace

OptionSpecs join(std::initializer_list<OptionSpecs> groups) {
  OptionSpecs all;
  for (const OptionSpecs& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

void declare_options(CLI::App& parser, const OptionSpecs& specs) {
  // CLI11 would take -inf for short options, so positional words arrive as its extras.
  parser.allow_extras();
  for (const OptionSpec& spec : specs) {
    const std::string name = fmt::format("--{}", spec.name);
    if (spec.value.empty()) {
      parser.add_flag(name)->description(spec.help)->disable_flag_override();
    } else {
      parser.add_option(name)
          ->description(spec.help)
          ->type_name(std::string{spec.value})
          ->take_all();
    }
  }
}

Options parsed_options(const CLI::App& parser, const OptionSpecs& specs) {
  Options options;
  for (std::string& word : parser.remaining()) {
    if (word == "--") continue;
    if (word.starts_with("--")) throw InputError{"unrecognised option '{}'", excerpt(word)};
    options.add_positional(std::move(word));
  }
  for (const OptionSpec& spec : specs) {
    const auto& values = parser.get_option(fmt::format("--{}", spec.name))->results();
    if (values.size() > 1 && !spec.is_repeatable)
      throw InputError{"--{} is given twice", spec.name};
    for (const std::string& value : values) {
      if (value.empty() || value.starts_with("--"))
        throw InputError{"--{} needs a value", spec.name};
      options.add(spec.name, spec.value.empty() ? "" : value);
    }
  }
  return options;
}

Options::Options(const std::vector<std::string>& words, const OptionSpecs& specs) {
  CLI::App parser;
  parser.set_help_flag();
  declare_options(parser, specs);
  try {
    parser.parse(std::vector<std::string>{words.rbegin(), words.rend()});
  } catch (const CLI::ParseError& error) {
    throw InputError{"{}", error.what()};
  }
  *this = parsed_options(parser, specs);
}

std::optional<std::string> Options::text(std::string_view name) const {
  const auto found = values_.find(name);
  if (found == values_.end()) return std::nullopt;
  return found->second.front();
}

std::vector<std::string> Options::all(std::string_view name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? std::vector<std::string>{} : found->second;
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
  values_[std::string{name}] = {std::move(value)};
}

void Options::add(std::string_view name, std::string value) {
  values_[std::string{name}].push_back(std::move(value));
}

void Options::at_most_one_of(std::initializer_list<std::string_view> names) const {
  std::string_view first;
  for (const std::string_view name : names) {
    if (!has(name)) continue;
    if (!first.empty()) throw InputError{"--{} and --{} contradict each other", first, name};
    first = name;
  }
}

std::string_view without_comment(std::string_view line) {
  char quote = 0;
  bool starts_word = true;
  for (std::size_t k = 0; k < line.size(); ++k) {
    const char c = line[k];
    if (c == '#' && starts_word) return line.substr(0, k);
    if (c == '\\') ++k;
    toggles_quote(c, quote);
    starts_word = quote == 0 && is_blank(c);
  }
  if (quote != 0) throw InputError{"a quote is not closed"};
  return line;
}

std::vector<std::string> split_words(std::string_view line) {
  line = without_comment(line);
  std::vector<std::string> words;
  char quote = 0;
  bool is_in_word = false;
  for (std::size_t k = 0; k < line.size(); ++k) {
    const char c = line[k];
    if (quote == 0 && is_blank(c)) {
      is_in_word = false;
      continue;
    }
    if (!std::exchange(is_in_word, true)) words.emplace_back();
    if (!toggles_quote(c, quote)) words.back() += c == '\\' ? escaped(line.substr(++k)) : c;
  }
  return words;
}

std::string join_words(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    const bool quoted = word.find_first_of(" \t\n\"'\\#,;") != std::string::npos;
    if (quoted) line += '"';
    for (const char c : word) {
      if (c == '"' || c == '\'' || c == '\\' || c == '\n') line += '\\';
      line += c == '\n' ? 'n' : c;
    }
    if (quoted) line += '"';
  }
  return line;
}

}  // namespace axfp
