// `axfp search`: the core with the smallest unit at each level of error.
//
// 1. Many chains each anneal a core towards one level (explorer.hpp, chain.hpp, annealer.hpp), from
//    seeds of several families (seeds.hpp) or from the user's core.
// 2. The smallest cores that meet each level are kept as its finalists (front.hpp). The state is
//    saved every few seconds, so that a search can go on later (state_file.hpp).
// 3. Each finalist's unit is synthesised, and the best core of each level is written (choice.hpp,
//    core_files.hpp).
// 4. A sweep measures them beside the built-in cores (comparison.hpp).
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "analysis/search/chain.hpp"
#include "analysis/search/core_files.hpp"
#include "analysis/sweep/sweep.hpp"

namespace axfp {

struct SearchSettings {
  static constexpr int usual_chains = 32;
  static constexpr int max_chains = 4096;
  static constexpr int max_finalists = 256;

  /// A multiplier. The search takes its format and M, and starts from its core if that is a user's.
  /// The report measures the found cores in units like it.
  Design design;
  /// Whether each core that is found gets the least M that it needs.
  bool narrows = false;
  /// How finalists and the report's rows are costed.
  CostSettings cost;
  /// If it has no levels, the search takes usual_levels(), and the level of the core that it starts
  /// from.
  search::Goal goal;
  std::optional<OperandFile> operands;
  std::uint64_t seed = default_seed;
  /// The search uses at least one chain for each level, whatever this says.
  int chains = usual_chains;
  /// How many cores are kept for each level.
  int finalists = 6;

  /// The search stops at whichever comes first. The time counts from this call, and the evaluations
  /// from the first call for the folder.
  std::optional<double> seconds;
  std::optional<std::uint64_t> evaluations;
  /// What evaluates cores on every pair: cpu or gpu. By default a GPU, if there is one and it pays.
  std::optional<EngineKind> engine;

  bool synthesises = true;
  bool reports = true;
  bool verifies = true;

  std::filesystem::path folder;
  /// The start of each core's name. If it is empty, the format's name is used.
  std::string prefix;
  /// These are written into the files: the command, without --out and the limits on time and
  /// evaluations, and the options that all of the report's rows share.
  std::string command;
  Words shared_words;
};

struct SearchResult {
  /// The work of this call alone.
  search::Effort effort;
  double seconds = 0;
  EngineKind engine = EngineKind::cpu;
  std::uint64_t pairs = 0;
  /// A command that finds the same cores again, in a new folder.
  std::string command;
  /// The cores that were written, by rising level.
  std::vector<search::CoreFiles> cores;
  /// The sweep that measured them. Its first rows are those cores.
  std::optional<SweepResult> report;
};

/// Searches, or goes on with the search that the folder holds. Then it synthesises the finalists,
/// and sweeps the winners beside the built-in cores.
SearchResult search_cores(const SearchSettings& settings, const Context& context);

}  // namespace axfp
