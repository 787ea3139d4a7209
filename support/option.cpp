#include "support/option.hpp"

#include <set>

#include "support/error.hpp"

namespace axfp {

Words AnyOption::words() const {
  Words all;
  for (const std::string& each : texts_) {
    all.push_back(flag());
    if (!value_name().empty()) all.push_back(each);
  }
  return all;
}

void AnyOption::read(const std::string& text) {
  add_parsed(text);
  add_text(value_name().empty() ? "" : text);
}

void AnyOption::read_argument(const std::string& text) {
  if (!allows_list_ || (takes_ != Takes::list && takes_ != Takes::ranges)) return read(text);
  std::set<std::string> seen;
  for (const std::string& item : list_items(*this, text)) {
    for (const std::string& each :
         takes_ == Takes::ranges ? range_items(*this, item) : matches(item)) {
      if (seen.insert(each).second) read(each);
    }
  }
}

void require_given(const AnyOption& option) {
  if (!option) throw InputError{"{} is required", option.flag()};
}

void refuse_together(std::initializer_list<const AnyOption*> options) {
  const AnyOption* first = nullptr;
  for (const AnyOption* option : options) {
    if (!*option) continue;
    if (first != nullptr)
      throw InputError{"{} and {} contradict each other", first->flag(), option->flag()};
    first = option;
  }
}

void require_beside(const AnyOption& option, const AnyOption& needed) {
  if (option && !needed) throw InputError{"{} needs {}", option.flag(), needed.flag()};
}

Words list_items(const AnyOption& option, const std::string& text) {
  Words items;
  std::set<std::string> seen;
  for (std::string& item : split(text, ',')) {
    if (item.empty()) throw InputError{"{} {} has an empty item", option.flag(), excerpt(text)};
    if (seen.insert(item).second) items.push_back(std::move(item));
  }
  return items;
}

Words range_items(const AnyOption& option, const std::string& item) {
  const std::size_t dots = item.find("..");
  if (dots == std::string::npos) return {item};
  const auto first = parse_number(item.substr(0, dots));
  const auto last = parse_number(item.substr(dots + 2));
  if (!first || !last || *first > *last || *last > UINT32_MAX) {
    throw InputError{"{} takes rising ranges such as 1..7, from 0 to {}, not '{}'", option.flag(),
                     UINT32_MAX, excerpt(item)};
  }
  if (*last - *first >= max_range_size)
    throw InputError{"{} {} has too many values", option.flag(), excerpt(item)};
  Words numbers;
  for (std::uint64_t number = *first; number <= *last; ++number)
    numbers.push_back(std::to_string(number));
  return numbers;
}

}  // namespace axfp
