// An option as a field of a request. One declaration gives its name, its help and its type:
//
//     struct StimulusOptions {
//       Option<Count<1>> random{"random", "N", "N random operations, aimed at corners"};
//       Switch exhaustive{"exhaustive", "the whole space"};
//     };
//
// The parser and the help find the fields by reflection (option_groups.hpp), and all other code
// reads them as it would a std::optional. The template's argument is the option's syntax, which
// turns a word into a value and back; option_syntax.hpp has the common ones.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/text.hpp"

namespace axfp {

/// How many values an option may have. `list`, `ranges` and `paths` take one value on a command
/// line, and may take a list in a plan or a sweep.
enum class Takes : std::uint8_t {
  one,
  /// It may be given again and again.
  repeats,
  /// "a,b,c".
  list,
  /// A list whose items may be ranges, such as "1..4,7".
  ranges,
  /// A list of paths. It is not split as it is parsed, since a file's name may hold a comma.
  paths
};

/// The part of an option that does not depend on the type of its values.
class AnyOption {
 public:
  virtual ~AnyOption() = default;

  /// The name, without its leading dashes.
  std::string_view name() const { return name_; }
  /// "--name".
  std::string flag() const { return std::string{"--"} + name_; }
  /// What the help calls its value. It is empty for a switch.
  std::string_view value_name() const { return value_name_; }
  virtual std::string help() const { return help_; }
  Takes takes() const { return takes_; }
  bool can_have_list() const { return takes_ > Takes::repeats; }

  /// Whether it was given.
  explicit operator bool() const { return !texts_.empty(); }
  /// Each value as the user spelt it, for messages and for the commands that axfp prints.
  const Words& texts() const { return texts_; }
  const std::string& text() const { return texts_.at(0); }
  /// The command-line words that would give the option its present values.
  Words words() const;

  /// Adds the value that `text` spells. Throws std::invalid_argument if it spells none.
  void read(const std::string& text);
  /// Like read(), but after allow_list() the text may be a list, whose items are all added.
  void read_argument(const std::string& text);
  void allow_list() { allows_list_ = true; }
  virtual void clear() { texts_.clear(); }

 protected:
  AnyOption(const char* name, const char* value_name, const char* help, Takes takes)
      : name_{name}, value_name_{value_name}, help_{help}, takes_{takes} {}
  AnyOption(const AnyOption&) = default;
  AnyOption(AnyOption&&) = default;
  AnyOption& operator=(const AnyOption&) = default;
  AnyOption& operator=(AnyOption&&) = default;

  void add_text(std::string text) { texts_.push_back(std::move(text)); }

 private:
  virtual void add_parsed(const std::string& text) = 0;
  /// The values that one item of a list stands for.
  virtual Words matches(const std::string& item) const { return {item}; }

  const char* name_;
  const char* value_name_;
  const char* help_;
  Takes takes_;
  bool allows_list_ = false;
  Words texts_;
};

/// An option with no value.
class Switch : public AnyOption {
 public:
  Switch(const char* name, const char* help) : AnyOption{name, "", help, Takes::one} {}

  void set(bool is_on = true) {
    clear();
    if (is_on) add_text("");
  }

  friend bool operator==(const Switch& x, const Switch& y) { return x.texts() == y.texts(); }

 private:
  void add_parsed(const std::string& /*text*/) override {}
};

/// Throws InputError unless the option was given.
void require_given(const AnyOption& option);

/// `Syntax` has a type `Value`, and these static functions:
///
///     Value parse(const AnyOption&, const std::string&);  // throws std::invalid_argument
///     std::string write(const Value&);                    // only if code sets such an option
///     std::string names();                                // optional: replaces {} in the help
///     Words matches(const std::string& item);             // optional: a wildcard in a list
template <class Syntax>
class Option : public AnyOption {
 public:
  using Value = typename Syntax::Value;

  Option(const char* name, const char* value_name, const char* help, Takes takes = Takes::one)
      : AnyOption{name, value_name, help, takes} {}

  const Value& operator*() const { return values_.at(0); }
  const Value* operator->() const { return &**this; }
  std::optional<Value> value() const { return *this ? std::optional<Value>{**this} : std::nullopt; }
  Value value_or(const Value& fallback) const { return *this ? **this : fallback; }
  bool is(const Value& value) const { return *this && **this == value; }
  /// Every value of an option that repeats, or that holds a list.
  const std::vector<Value>& values() const { return values_; }

  void add(Value value) {
    add_text(Syntax::write(value));
    values_.push_back(std::move(value));
  }

  void set(Value value) {
    clear();
    add(std::move(value));
  }

  void set_if_absent(Value value) {
    if (!*this) add(std::move(value));
  }

  void clear() override {
    AnyOption::clear();
    values_.clear();
  }

  std::string help() const override {
    std::string text = AnyOption::help();
    if constexpr (requires { Syntax::names(); }) {
      if (const std::size_t at = text.find("{}"); at != std::string::npos)
        text.replace(at, 2, Syntax::names());
    }
    return text;
  }

  /// Two spellings of one value are equal.
  friend bool operator==(const Option& x, const Option& y) { return x.values_ == y.values_; }

 private:
  void add_parsed(const std::string& text) override {
    values_.push_back(Syntax::parse(*this, text));
  }

  Words matches(const std::string& item) const override {
    if constexpr (requires { Syntax::matches(item); }) {
      return Syntax::matches(item);
    } else {
      return {item};
    }
  }

  std::vector<Value> values_;
};

using OptionList = std::vector<AnyOption*>;
using ConstOptionList = std::vector<const AnyOption*>;

/// Throws InputError if more than one of the options was given, and names the first two.
void refuse_together(std::initializer_list<const AnyOption*> options);

template <class... Options>
void at_most_one_of(const Options&... options) {
  refuse_together({&options...});
}

/// Throws InputError if `option` was given without `needed`.
void require_beside(const AnyOption& option, const AnyOption& needed);

/// The items between the commas, each once. Throws InputError for an empty one.
Words list_items(const AnyOption& option, const std::string& text);

inline constexpr std::size_t max_range_size = 100'000;

/// The numbers of a range such as "1..7". Any other item stands for itself.
Words range_items(const AnyOption& option, const std::string& item);

}  // namespace axfp
