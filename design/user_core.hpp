#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "axfp/wide_core.hpp"
#include "luts/integer_core.hpp"
#include "support/error.hpp"
#include "support/sources.hpp"

namespace axfp {

/// The user's own integer multiplier, from Verilog, C, or both.
struct UserCore {
  /// As its author knows it, signed or n x m: the Verilog if there is any. Any swap is done.
  SharedMultiplier multiplier;
  /// As the model and the references run it: the C if there is any. Any swap is done.
  IntegerCore products;
  /// The same above the size of a table, else null.
  std::shared_ptr<const WideCore> wide;
  /// A hash of all that decides those products.
  std::string identity;
  /// With both top bits set, no product is below 2^(2 n - 2 - this), and none is zero. Without such
  /// a bound the unit needs a full normaliser.
  std::optional<int> most_leading_zeros;
  /// For axfp_user_core.sv; empty with C alone.
  std::string verilog;
  /// Above 0 for a pipeline.
  int latency = 0;
  /// Every file that was read for it, as an absolute path.
  std::vector<std::filesystem::path> files;
  /// The same with their content, by relative paths, for an export.
  Sources originals;
  /// The options that ask for it.
  std::vector<std::string> words;
  /// A file's name, with any parameters and ties, for tables of results.
  std::string name;
  /// Whether it came in two forms, so that engines can disagree about the core itself.
  bool has_two_forms = false;
  /// Whether they differ on any pair at all.
  bool forms_differ = false;
  /// Some of the pairs that a unit can meet on which they do.
  std::vector<OperandPair> differences;
  /// Why its Verilog's assertions were checked only on a sample of pairs, or an empty text.
  std::string why_assertions_sampled;
};

/// What reports say of a core with a latency.
inline std::string pipeline_note(const UserCore& core) {
  return fmt::format(
      "it is a pure function at latency {}, in Verilator and by proof, so its registers are wires "
      "inside the unit",
      core.latency);
}

/// Throws RtlError, which starts with `consequence`, if a unit could meet a difference.
inline void require_one_multiplier(const UserCore* core, const std::string& consequence) {
  if (core == nullptr || core->differences.empty()) return;
  throw RtlError{fmt::format("{}: the two forms of {} differ, first at ({}, {})", consequence,
                             core->name, core->differences.front().x, core->differences.front().y)};
}

}  // namespace axfp
