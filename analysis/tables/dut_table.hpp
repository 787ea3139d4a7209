// A table from the user's whole multiplier, and how well it stands for it.
#pragma once

#include <cstdint>
#include <optional>

#include "analysis/error/exponent_check.hpp"
#include "analysis/tables/source.hpp"
#include "sim/engines/engine_list.hpp"

namespace axfp {

struct DutTableSettings {
  /// A multiplier with a DUT. Its core's M becomes the table's.
  Design design;
  Mode mode;
  /// By default the fastest that runs the DUT.
  std::optional<EngineKind> engine;
};

struct DutTable {
  LutSource source;
  EngineKind engine = EngineKind::rtl;
};

/// The DUT's results on operands in [1, 2) whose fractions have M bits. Throws InputError for a
/// result that is not in [0, 4).
DutTable extract_table(const DutTableSettings& settings, const Context& context);

/// Where results differ. Flags don't count, since a table does not know what its entries lost.
struct TableFidelity {
  /// The DUT's design, with the table as its core.
  Design design;
  Mode mode;
  EngineKind engine = EngineKind::rtl;
  std::uint64_t inputs = 0;
  bool is_sample = false;
  std::uint64_t different = 0;
  std::optional<Operation> first;
  /// No table can stand for a DUT whose error depends on its operands' exponents or signs.
  ExponentCheck exponents;
};

/// Runs our unit with `table` beside the DUT: on every input if there are at most 2^32, or on
/// `rtl` 2^20, else on random ones.
TableFidelity compare_with_dut(const Table& table, const DutTableSettings& settings,
                               EngineKind engine, const Context& context);

}  // namespace axfp
