// The report that ends a search: a sweep of the cores that it found, beside the built-in ones.
#pragma once

#include "analysis/search/search.hpp"
#include "design/population.hpp"

namespace axfp::search {

/// How pairs are drawn from --operands. The search and its report share it, so that the report
/// measures the pairs that the search saw.
inline Sampling sampling_of(const SearchSettings& settings) {
  return settings.operands ? Sampling{.count = PairList::max_counted} : Sampling{};
}

RowSettings row_settings(const SearchSettings& settings);

/// A unit like `design` around the core, as a sweep builds it by default.
Point point_with(std::shared_ptr<const UserCore> core, Design design);

/// Loads the found cores from their files, as it would a user's, and sweeps them beside the core
/// that the search started from and the built-in cores.
SweepResult compare_cores(const SearchResult& found, const SearchSettings& settings,
                          const Context& context);

}  // namespace axfp::search
