#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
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

  /// An lcov tracefile with each toggle as a branch. The sources' paths start with `folder`.
  std::string to_lcov(const std::filesystem::path& folder) const;

 private:
  struct File {
    /// By line, and then by Verilator's name for the block, branch or bit.
    std::map<int, std::map<std::string, std::uint64_t>> blocks;
    std::map<int, std::map<std::string, std::uint64_t>> toggles;
  };

  std::map<std::string, File> files_;
};

}  // namespace axfp
