#include "import/rtl/declarations.hpp"

#include <algorithm>
#include <utility>

namespace axfp::frontend {

Declarations::Declarations(RtlSnapshot rtl) : rtl_{std::move(rtl)} {
  std::string_view rest = rtl_.syntax().declarations;
  const auto take_field = [&](char end) {
    const std::string_view field = rest.substr(0, rest.find(end));
    rest.remove_prefix(field.size() + 1);
    return field;
  };
  while (!rest.empty()) {
    const std::string_view place = take_field('\t');
    const std::string_view name = take_field('\t');
    variables_.emplace(place, Variable{name, take_field('\n')});
  }
}

Declaration Declarations::of(std::string_view name, std::string_view place) const {
  const std::size_t colon = place.find(':');
  place = place.substr(0, place.find('.', colon));
  const auto [first, last] = variables_.equal_range(place.substr(place.rfind('/', colon) + 1));
  // Yosys's name has the hierarchy in front. Of `q` and `next_q` on one line, the longer is meant.
  std::string_view own;
  for (auto each = first; each != last; ++each) {
    const std::string_view declared = each->second.name;
    if (name.ends_with(declared) && declared.size() > own.size()) own = declared;
  }
  if (own.empty()) return {};

  // A line of an include or a macro may declare it in several modules.
  Declaration found{.is_input = true, .has_first_value = false, .is_blocking = true};
  for (auto each = first; each != last; ++each) {
    if (each->second.name != own) continue;
    const auto has = [&](char fact) { return each->second.facts.find(fact) != own.npos; };
    found.is_input &= has('i');
    found.has_first_value |= has('v');
    found.is_blocking &= has('b');
    found.is_local |= has('l');
    found.may_be_in_loop |= has('g');
  }
  return found;
}

}  // namespace axfp::frontend
