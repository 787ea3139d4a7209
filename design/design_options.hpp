// From options to a design, alike for the command line, a plan, a sweep, an @ line and Python.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <utility>

#include "design/design.hpp"
#include "design/rounding_options.hpp"
#include "support/options.hpp"

namespace axfp {

const OptionSpecs& design_option_specs();
/// Those of them that only some units have.
const OptionSpecs& unit_option_specs();

/// Those of them that name code, or say how to read it.
const OptionSpecs& user_core_specs();

/// These two build and run what options name. Where there is none, those options are refused.
using CoreLoader = std::function<std::shared_ptr<const UserCore>(const Options&)>;
using DutLoader = std::function<std::shared_ptr<const Dut>(const Options&, const Request&)>;

struct CodeLoader {
  CoreLoader core;
  DutLoader dut;
  /// Gets the warnings about tables. It may be empty.
  std::function<void(std::string_view)> on_notice;
};

/// The options without --dut and all that describes it. Beside --core-rtl, --define and --include
/// are for both, and so is a --source without modules. Relative paths start from `folder`.
Options without_dut(Options options, const std::filesystem::path& folder = {});

/// Null if the options name no code. Throws InputError for those that contradict each other.
std::shared_ptr<const UserCore> read_user_core(Options options, const CoreLoader& loader,
                                               const std::filesystem::path& folder = {});

/// "exact, acc, drum, mitchell, mbm or lmul".
std::string core_names();

/// Reads designs, and remembers the last table so that repeating it costs nothing.
class DesignReader {
 public:
  /// A relative path starts from `folder`.
  explicit DesignReader(std::filesystem::path folder = {}, CodeLoader loader = {})
      : folder_{std::move(folder)}, loader_{std::move(loader)} {}

  /// Throws std::invalid_argument for options that are wrong or contradict each other.
  Request read(const Unit& unit, const Options& given,
               DenormDefault denorm = DenormDefault::by_format);

 private:
  struct LoadedTable {
    std::filesystem::path path;
    std::optional<int> mant;
    bool is_swapped;
    bool is_signed;
    Core core;
  };

  void read_core(const Options& options, Design& design);
  void read_dut(const Options& options, ModeSet modes, Design& design) const;

  std::filesystem::path folder_;
  CodeLoader loader_;
  std::optional<LoadedTable> last_table_;
  /// So that a run of designs gets one notice about them.
  std::pair<Format, Format> last_formats_;
};

}  // namespace axfp
