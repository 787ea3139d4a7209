// The text report of a search for cores.
#pragma once

#include <string>

#include "analysis/search/search.hpp"

namespace axfp::reports {

/// The sweep's table, or else the files; then the rates, and how to repeat it.
std::string search_text(const SearchResult& result);

}  // namespace axfp::reports
