// Options and their values, from a command line or from a line in a file.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace axfp {

struct OptionSpec {
  /// Without the dashes.
  std::string_view name;
  /// What the help calls its value; empty for a switch.
  std::string_view value;
  std::string help;
  bool is_repeatable = false;
};

using OptionSpecs = std::vector<OptionSpec>;

OptionSpecs join(std::initializer_list<OptionSpecs> groups);

/// The words of a command line, or of a line in a file. Every fault is an InputError.
///
/// Only `--name` starts an option, so -1.5 and -inf are positional. Names can't be shortened:
/// an abbreviation in a script would break when a later release adds an option.
class Options {
 public:
  Options() = default;
  Options(const std::vector<std::string>& words, const OptionSpecs& specs);

  const std::vector<std::string>& positionals() const { return positionals_; }
  bool has(std::string_view name) const { return values_.contains(name); }
  std::optional<std::string> text(std::string_view name) const;
  std::string required(std::string_view name) const;
  /// Every value of a repeatable option.
  std::vector<std::string> all(std::string_view name) const;
  std::optional<std::uint64_t> number(std::string_view name, std::uint64_t lowest = 0,
                                      std::uint64_t highest = UINT64_MAX) const;
  std::optional<int> small_number(std::string_view name, int lowest, int highest) const;

  void set(std::string_view name, std::string value);
  void erase(std::string_view name) { values_.erase(std::string{name}); }
  /// One more value of a repeatable option.
  void add(std::string_view name, std::string value);
  void add_positional(std::string word) { positionals_.push_back(std::move(word)); }

  /// Refuses any two of these together.
  void at_most_one_of(std::initializer_list<std::string_view> names) const;

 private:
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
  std::vector<std::string> positionals_;
};

/// Splits a line at blanks, as a shell does: quotes of either kind keep a word together and may
/// enclose the other kind, and a # that starts a word starts a comment. Nothing expands. Unlike in
/// a shell, a backslash escapes inside any quotes, and \n is a new line.
std::vector<std::string> split_words(std::string_view line);

/// What comes before the line's comment. Throws InputError if a quote is not closed.
std::string_view without_comment(std::string_view line);

/// The inverse of split_words.
std::string join_words(const std::vector<std::string>& words);

}  // namespace axfp
