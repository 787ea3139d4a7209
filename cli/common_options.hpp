// Options that several commands share.
#pragma once

#include <optional>
#include <vector>

#include "cli/command.hpp"
#include "design/design_options.hpp"
#include "sim/engines/engine_list.hpp"
#include "support/options.hpp"

namespace axfp::cli {

inline const OptionSpec cache_option{"cache", "DIR",
                                     "where built designs are kept (default: ~/.cache/axfp)"};
inline const OptionSpec rtl_dir_option{"rtl-dir", "DIR", "your edited copy of rtl/"};
inline const OptionSpec jobs_option{"jobs", "N", "threads (default: all cores)"};
inline const OptionSpec json_option{"json", "FILE", "also write a report as JSON"};
inline const OptionSpec junit_option{"junit", "FILE", "also write a report as JUnit XML"};
inline const OptionSpec force_option{"force", "",
                                     "replace files in --out that were edited or are not axfp's"};
inline const OptionSpec operands_option{
    "operands", "FILE", "measure on your own data: .npy or text, pairs or one column"};
inline const OptionSpec golden_engine_option{
    "engine", "ENGINE", "any that 'axfp doctor' lists (default: gpu if one works, else cpu)"};
inline const OptionSpec samples_option{
    "samples", "N", "how many pairs to draw where there are too many (default: 2^24), or sums"};
inline const OptionSpec length_option{"length", "N", "dot: products in each sum (default: 256)"};
inline const OptionSpec distribution_option{
    "distribution", "NAME", "dot: of the factors: normal (default), uniform or positive"};

/// The first positional word, or null.
const Unit* optional_unit(const Options& options);
const Unit& required_unit(const Options& options);

void refuse_words_after(const Options& options, std::size_t count);

/// --rtl-dir, or null.
std::shared_ptr<const UserRtl> read_rtl_dir(const Options& options);

/// The unit and the design that the command line asks for.
Request read_request(const Invocation& invocation);

/// The positional words after the unit, in groups of as many as it takes. Each group gives an
/// operation for every lane.
Operations read_operands(const Invocation& invocation, const Design& design, Mode mode);

std::optional<EngineKind> read_engine(const Options& options);

/// Nothing if there is none of --samples, --seed, --length and --distribution.
std::optional<Sampling> read_sampling(const Options& options);

/// Checks now that --json and --junit can be written later.
void require_writable_reports(const Options& options);

}  // namespace axfp::cli
