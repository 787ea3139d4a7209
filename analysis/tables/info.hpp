// `axfp lut info`: measures the error of a table or an integer multiplier.
#pragma once

#include <cstdint>
#include <optional>

#include "analysis/cost/synthesis.hpp"
#include "analysis/tables/source.hpp"
#include "luts/integer_error.hpp"
#include "luts/table_error.hpp"

namespace axfp {

struct LutInfoSettings {
  /// Up to this many pairs are all measured. More are sampled.
  static constexpr std::uint64_t usual_limit = std::uint64_t{1} << 32;
  static constexpr std::uint64_t usual_samples = 1 << 24;
  static constexpr std::uint64_t max_samples = std::uint64_t{1} << 36;

  /// --samples, which replaces both usual_limit and usual_samples.
  std::optional<std::uint64_t> samples;
};

struct LutInfo {
  /// These two are set if the source has a table.
  std::optional<TableError> table;
  std::optional<CoreKind> equal_core;
  /// These two are set for an integer multiplier: its error on all operand pairs, and on the pairs
  /// that a unit gives it.
  std::optional<IntegerError> all_pairs;
  std::optional<IntegerError> used_pairs;
  /// The cost of its Verilog, if that was asked for.
  std::optional<Cost> cost;
};

LutInfo measure_lut(const LutSource& source, const LutInfoSettings& settings,
                    const Context& context);

}  // namespace axfp
