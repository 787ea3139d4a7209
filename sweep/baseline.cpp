#include "sweep/baseline.hpp"

#include <fmt/format.h>

#include "support/error.hpp"
#include "sweep/cost_figure.hpp"

namespace axfp {
namespace {

RowFinder::Description parse_baseline(const std::string& text, const RowFinder& finder) {
  RowFinder::Description wanted;
  std::string key = "core";
  for (const std::string& part : split(text, ',')) {
    const std::size_t equals = part.find('=');
    if (equals == std::string::npos) {
      // A file's name may have commas.
      wanted[key] += (wanted.contains(key) ? "," : "") + part;
      continue;
    }
    key = field_key(part.substr(0, equals));
    if (!finder.has_key(key)) {
      throw InputError{"--baseline: '{}' is no design column: use {}",
                       excerpt(part.substr(0, equals)), alternatives(finder.keys())};
    }
    if (!wanted.emplace(key, part.substr(equals + 1)).second)
      throw InputError{"--baseline names {} twice", key};
  }
  return wanted;
}

std::string choices_of(const std::string& key, const RowFinder::Numbers& numbers,
                       const RowFinder& finder) {
  constexpr std::size_t most_named = 12;
  Words values = finder.values_of(key, numbers);
  for (std::string& value : values) value = value.empty() ? "empty" : excerpt(value);
  if (values.size() > most_named) {
    values[most_named - 1] = counted(values.size() - most_named + 1, "other");
    values.resize(most_named);
  }
  return fmt::format("{} is {}", key, alternatives(values));
}

}  // namespace

std::size_t find_baseline(const std::string& text, const RowFinder& finder) {
  // One column at a time, so that the message can name the one that leaves no row.
  RowFinder::Description so_far;
  RowFinder::Numbers numbers = finder.find(so_far);
  for (const auto& [key, value] : parse_baseline(text, finder)) {
    so_far[key] = value;
    RowFinder::Numbers fewer = finder.find(so_far);
    if (fewer.empty()) {
      throw InputError{"--baseline {} fits no row: {}{}, not '{}'", excerpt(text),
                       so_far.size() > 1 ? "where the rest fits, " : "",
                       choices_of(key, numbers, finder), excerpt(value)};
    }
    numbers = std::move(fewer);
  }
  if (numbers.size() == 1) return numbers.front();
  Words open = finder.differing_keys(numbers);
  for (std::string& key : open) key = choices_of(key, numbers, finder);
  throw InputError{"--baseline {} fits {}: {}", excerpt(text), counted(numbers.size(), "row"),
                   open.empty() ? "no column tells them apart, so give their files different names"
                                : fmt::format("say whether {}", fmt::join(open, ", and whether "))};
}

void add_savings(RowFields& fields, const RowFields& baseline, bool is_baseline) {
  fields["baseline"] = is_baseline ? "yes" : "no";
  for (const std::string name : cost_names) {
    if (!fields.contains(name)) continue;
    const auto cost = cost_in(fields, name);
    const auto other = cost_in(baseline, name);
    fields[name + "_saving"] = nullptr;
    fields[name + "_verdict"] = nullptr;
    if (!cost || !other) continue;
    const double saving = cost->saving_against(*other);
    if (std::isfinite(saving)) fields[name + "_saving"] = saving;
    fields[name + "_verdict"] = is_baseline               ? "baseline"
                                : cost->ties_with(*other) ? no_difference
                                : saving > 0              ? "better"
                                                          : "worse";
  }
}

}  // namespace axfp
