// Line and toggle coverage of the RTL, read from Verilator's counts and written for lcov.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace axfp {

struct Share {
  std::uint64_t reached = 0;
  std::uint64_t all = 0;
};

/// Verilator's line and toggle counts, summed over threads, instances and designs.
class CodeCoverage {
 public:
  /// A file that a coverage build wrote.
  void add(const std::filesystem::path& counts);

  Share lines() const;
  Share toggles() const;

  enum class Kind { lines, toggles };

  /// An lcov tracefile in which a line counts as often as its least visited point of that kind.
  /// The sources' paths start with `folder`. Nothing, if verilator_coverage is not in PATH.
  std::optional<std::string> to_lcov(const std::filesystem::path& folder, Kind kind) const;

 private:
  struct File {
    /// By line, and then by Verilator's name for the block, branch or bit.
    std::map<int, std::map<std::string, std::uint64_t>> blocks;
    std::map<int, std::map<std::string, std::uint64_t>> toggles;
  };

  std::map<std::string, File> files_;
};

}  // namespace axfp
