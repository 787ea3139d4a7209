// What every command does about its output files, before it starts and if it fails.
#pragma once

#include <string>
#include <vector>

#include "support/earlier_outputs.hpp"
#include "support/option.hpp"

namespace axfp::cli {

/// Renames earlier reports of one kind that lie where this command line's --json and --junit would
/// write (see set_report_aside). It works on the raw words, since they may not parse. A file is
/// moved only if its content shows it to be a report and no other word names it, so an input never
/// is.
void set_earlier_reports_aside(const std::vector<std::string>& words, Found kind);

/// Claims standard output and the files that options name, ahead of any reading.
void claim_named_outputs(const OptionList& options);

}  // namespace axfp::cli
