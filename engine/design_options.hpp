// From options to a design, alike for the command line and for a vector file's @ lines.
#pragma once

#include <filesystem>
#include <optional>
#include <utility>

#include "engine/design.hpp"
#include "support/options.hpp"

namespace axfp {

const OptionSpecs& design_option_specs();

/// A design, and its modes: a part that no option gave is open, with the default as its base.
struct Request {
  Design design;
  ModeSet modes;
};

/// Reads designs, and remembers the last table so that repeating it costs nothing.
class DesignReader {
 public:
  /// A relative --lut path starts from `folder`.
  explicit DesignReader(std::filesystem::path folder = {}) : folder_{std::move(folder)} {}

  /// Throws std::invalid_argument for options that are wrong or contradict each other.
  Request read(Unit unit, const Options& options);

 private:
  struct LoadedTable {
    std::filesystem::path path;
    std::optional<int> mant;
    Core core;
  };

  void read_core(const Options& options, Design& design);

  std::filesystem::path folder_;
  std::optional<LoadedTable> last_table_;
};

}  // namespace axfp
