// Options that several commands share.
#pragma once

#include <optional>
#include <vector>

#include "engine/design_options.hpp"
#include "support/options.hpp"
#include "verification/engines.hpp"

namespace axfp::cli {

inline constexpr OptionSpec cache_option{"cache", "DIR",
                                         "where built designs are kept (default: ~/.cache/axfp)"};
inline constexpr OptionSpec rtl_dir_option{"rtl-dir", "DIR", "your edited copy of rtl/"};
inline constexpr OptionSpec jobs_option{"jobs", "N", "threads (default: all cores)"};
inline constexpr OptionSpec json_option{"json", "FILE", "also write a report as JSON"};
inline constexpr OptionSpec junit_option{"junit", "FILE", "also write a report as JUnit XML"};
inline constexpr OptionSpec golden_engine_option{
    "engine", "ENGINE", "any that 'axfp doctor' lists (default: gpu if one works, else cpu)"};
inline constexpr OptionSpec samples_option{
    "samples", "N", "how many pairs to draw where there are too many (default: 2^24)"};

/// The first positional word.
std::optional<Unit> optional_unit(const Options& options);
Unit required_unit(const Options& options);

void refuse_words_after(const Options& options, std::size_t count);

CoreLoader core_loader(const Options& options);
/// The unit and the design that the command line asks for.
Request read_request(const Options& options);

/// The positional words after the unit, in groups of as many as it takes. Each group gives an
/// operation for every lane.
std::vector<Operation> read_operands(const Options& options, const Design& design, Mode mode);

/// Refuses --rtl-dir if no engine would use it, and an engine that can't run.
Workspace read_workspace(const Options& options, const std::vector<EngineKind>& engines);

EngineKind engine_or_golden(const Options& options);

int read_jobs(const Options& options);

/// Checks now that --json and --junit can be written later.
void require_writable_reports(const Options& options);

}  // namespace axfp::cli
