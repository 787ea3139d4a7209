// Finds the options in a group: a plain struct whose fields are options, further groups, or other
// data, which is passed over. Boost.PFR reflects on the struct, so no list of its fields is kept.
// A group may have member functions, but no constructor and no base class.
#pragma once

#include <boost/pfr/core.hpp>
#include <type_traits>

#include "support/option.hpp"

namespace axfp {

/// Calls `visit` with each option, in the order of their declarations. `field` may be one option.
template <class Field, class Visit>
void for_each_option(Field& field, const Visit& visit) {
  if constexpr (std::is_base_of_v<AnyOption, Field>) {
    visit(field);
  } else if constexpr (std::is_aggregate_v<Field>) {
    // Without Field{}, PFR counts the fields in a way that takes the compiler gigabytes.
    constexpr bool has_default = requires { Field{}; };
    static_assert(has_default, "give each of the group's fields an initialiser or a default");
    if constexpr (has_default)
      boost::pfr::for_each_field(field, [&](auto& each) { for_each_option(each, visit); });
  }
}

/// The groups' options: an OptionList, or for constant groups a ConstOptionList.
template <class... Groups>
auto options_in(Groups&... groups) {
  std::conditional_t<(std::is_const_v<Groups> || ...), ConstOptionList, OptionList> options;
  (for_each_option(groups, [&](auto& option) { options.push_back(&option); }), ...);
  return options;
}

/// The first of the groups' options that was given, or null.
template <class... Groups>
const AnyOption* first_given(const Groups&... groups) {
  const AnyOption* first = nullptr;
  const auto take = [&](const AnyOption& option) {
    if (first == nullptr && option) first = &option;
  };
  (for_each_option(groups, take), ...);
  return first;
}

/// The command-line words that would give the groups' options their present values.
template <class... Groups>
Words words_of(const Groups&... groups) {
  Words words;
  const auto add = [&](const AnyOption& option) {
    if (option) words = std::move(words) + option.words();
  };
  (for_each_option(groups, add), ...);
  return words;
}

}  // namespace axfp
