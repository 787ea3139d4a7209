// What every command does about its output files, before it starts and if it fails.
#pragma once

#include <string>
#include <vector>

#include "support/earlier_outputs.hpp"
#include "support/options.hpp"

namespace axfp::cli {

/// Removes the earlier reports of one kind where this command line would write its own. It takes
/// the bare words, since those may not parse. A file goes only if its content shows it to be a
/// report and no other word names it, so no input does.
void remove_earlier_reports(const std::vector<std::string>& words, Found kind);

/// Claims standard output and the files that options name, ahead of any reading.
void claim_named_outputs(const Options& options);

}  // namespace axfp::cli
