// The options that several commands share. One whose constructor takes a help text is explained by
// each command in its own words.
#pragma once

#include <optional>

#include "design/options/design_request.hpp"
#include "design/population.hpp"
#include "request/stimulus_options.hpp"
#include "sim/engines/engine_options.hpp"

namespace axfp::cli {

struct CacheOption : Option<AnyPath> {
  CacheOption() : Option{"cache", "DIR", "where built designs are kept (default: ~/.cache/axfp)"} {}
};

struct JobsOption : Option<SmallCount<1, 1024>> {
  JobsOption() : Option{"jobs", "N", "threads (default: all cores)"} {}
};

struct RtlDirOption : Option<InputPath> {
  RtlDirOption() : Option{"rtl-dir", "DIR", "your edited copy of rtl/"} {}

  /// Reads the folder's RTL. It gives the built-in RTL if the option was not given.
  std::shared_ptr<const Hardware> load(const Context& context) const;
};

/// The program claims it as an output before the command starts.
struct OutOption : Option<AnyPath> {
  OutOption(const char* value_name, const char* help) : Option{"out", value_name, help} {}
};

/// A file that is written once, at the end. The program claims it before the command starts.
struct ReportOption : Option<AnyPath> {
  ReportOption(const char* name, const char* help) : Option{name, "FILE", help} {}

  /// Checks now that it can be written later.
  void check_writable() const;
};

struct JsonOption : ReportOption {
  JsonOption() : ReportOption{"json", "also write a report as JSON"} {}
};

struct JunitOption : ReportOption {
  JunitOption() : ReportOption{"junit", "also write a report as JUnit XML"} {}
};

struct ForceOption : Switch {
  ForceOption() : ForceOption{"replace files in --out that were edited or are not axfp's"} {}
  explicit ForceOption(const char* help) : Switch{"force", help} {}
};

struct OperandsOption : Option<InputPath> {
  explicit OperandsOption(const char* help) : Option{"operands", "FILE", help} {}
};

struct NoAreaOption : Switch {
  explicit NoAreaOption(const char* help) : Switch{"no-area", help} {}
};

struct NoVerifyOption : Switch {
  explicit NoVerifyOption(const char* help) : Switch{"no-verify", help} {}
};

inline constexpr const char* golden_engine_help =
    "any that 'axfp doctor' lists (default: gpu if one works, else cpu)";

/// The operands that an error is measured on.
struct PopulationOptions {
  OperandsOption operands{"measure on your own data: .npy or text, pairs or one column"};
  Option<Count<Sampling::min_count, Sampling::max_count>> samples{
      "samples", "N", "how many pairs to draw where there are too many (default: 2^24), or sums"};
  SeedOption seed{"the sample's seed (default: 1)"};
  Option<Count<1, SumSampling::max_length>> length{"length", "N",
                                                   "dot: products in each sum (default: 256)"};
  Option<ParsedBy<parse_distribution>> distribution{
      "distribution", "NAME", "dot: of the factors: normal (default), uniform or positive"};

  /// Empty unless an option other than --operands was given.
  std::optional<Sampling> sampling() const;
  bool operator==(const PopulationOptions&) const = default;
};

/// Null if the list has no option of that type.
template <class Wanted>
const Wanted* find_option(const OptionList& options) {
  for (const AnyOption* option : options) {
    if (const auto* found = dynamic_cast<const Wanted*>(option)) return found;
  }
  return nullptr;
}

}  // namespace axfp::cli
