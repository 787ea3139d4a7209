#pragma once

#include "analysis/search/search.hpp"

namespace axfp::search {

/// As a sweep of --operands draws them, so that the report measures what the search saw.
inline Sampling sampling_of(const SearchSettings& settings) {
  return settings.operands ? Sampling{.count = PairList::max_counted} : Sampling{};
}

/// Reads the cores from their files, as any user's, and sweeps them beside the start and the
/// built-in cores.
SweepResult compare_cores(const SearchResult& found, const SearchSettings& settings,
                          const Context& context);

}  // namespace axfp::search
