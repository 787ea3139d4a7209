// Extracts a table from the user's whole floating-point multiplier, and checks how faithfully a
// unit with that table imitates it.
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
  /// By default, the fastest engine that can run the DUT.
  std::optional<EngineKind> engine;
};

struct DutTable {
  LutSource source;
  EngineKind engine = EngineKind::rtl;
};

/// The DUT's results on operands in [1, 2) whose fractions have M bits. Throws InputError for a
/// result that is not in [0, 4).
DutTable extract_table(const DutTableSettings& settings, const Context& context);

/// How a unit with the table differs from the DUT. Flags are not compared, since a table can't know
/// whether its entries were exact.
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

/// Runs axfp's multiplier with `table` beside the DUT. It tries every input if there are at most
/// 2^32 (2^20 on the `rtl` engine), and otherwise random ones.
TableFidelity compare_with_dut(const Table& table, const DutTableSettings& settings,
                               EngineKind engine, const Context& context);

}  // namespace axfp
