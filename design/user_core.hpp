// A core that comes as code, once it has been loaded: the user's own integer multiplier, from
// Verilog, C or both, or a shipped core.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "axfp/core.hpp"
#include "design/options/core_options.hpp"
#include "luts/integer_core.hpp"
#include "support/error.hpp"
#include "support/sources.hpp"

namespace axfp {

struct UserCore {
  /// As its author knows it, signed or n x m: the Verilog if there is any. Any swap is done.
  SharedMultiplier multiplier;
  /// As the model and the references run it: the C if there is any. Any swap is done.
  IntegerCore products;
  /// What computes those products if they are too many for a table. Otherwise null.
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
  /// Those files' content, by relative paths, for an export.
  Sources originals;
  /// What asked for it.
  CoreRequest request;
  /// A file's name, with any parameters and ties, for tables of results.
  std::string name;
  /// Whether it came in two forms, so that engines can disagree about the core itself.
  bool has_two_forms = false;
  /// Whether the two forms differ on any pair of operands.
  bool forms_differ = false;
  /// Some pairs on which they differ, of those that a unit can give the core.
  std::vector<OperandPair> differences;
  /// Why its Verilog's assertions were checked only on a sample of pairs, or an empty text.
  std::string why_assertions_sampled;
  /// For VHDL, the `limit` and the `reservation` of its RtlTranslation.
  std::string translation_limit;
  std::string translation_reservation;

  /// As a unit's model takes it.
  Core in_model() const {
    return products.is_whole() ? Core{products.quarter()} : Core{wide, products.bits - 1};
  }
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
