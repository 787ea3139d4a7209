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

  /// In place of the usual two.
  std::optional<std::uint64_t> samples;
};

struct LutInfo {
  /// Where the source has a table.
  std::optional<TableError> table;
  std::optional<CoreKind> equal_core;
  /// Where it is an integer multiplier: as it is, and as a unit sees and uses it.
  std::optional<IntegerError> all_pairs;
  std::optional<IntegerError> used_pairs;
  /// Of its Verilog, if that was asked for.
  std::optional<Cost> cost;
};

LutInfo measure_lut(const LutSource& source, const LutInfoSettings& settings,
                    const Context& context);

}  // namespace axfp
