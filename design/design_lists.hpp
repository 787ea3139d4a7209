// Expands the lists and ranges of a plan's line or a sweep into one request for each combination.
//
// Every combination starts as a copy of the whole line, in which each list is replaced by one of
// its values. DesignReader then reads it as it reads a command line, so an option that this file
// doesn't know still reaches it. The one exception is a line with several kinds of core, such as
// built-in ones and tables: each kind's combinations leave out the options that only the other
// kinds take.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "design/design_options.hpp"

namespace axfp {

struct DesignList {
  std::vector<Request> requests;
  /// Why combinations and files were skipped, each reason once.
  std::vector<std::string> notes;
};

/// Every combination of the design options' lists and ranges. Tables and code stand beside the
/// built-in cores, and their relative paths start from `folder`. Throws InputError for a value that
/// is wrong by itself, or if no combination exists.
DesignList expand_lists(const Unit& unit, const Options& options,
                        const std::filesystem::path& folder = {}, const CodeLoader& loader = {},
                        DenormDefault denorm = DenormDefault::by_format);

}  // namespace axfp
