#pragma once

#include <fmt/format.h>

#include "design/design.hpp"

namespace axfp {

// The loops of a unit with a fixed number of operands, from the constexpr code that its GPU kernels
// run too. See operation_of for `Operands`, and error_meter.hpp for `Meter`. Each loop works on
// copies that no store can alias, so the formats' masks stay in registers.

template <class Operands>
[[gnu::flatten]] void generate_rows(const Stimulus& given, std::uint64_t first,
                                    Operations& operations) {
  const Stimulus stimulus = given;
  const std::span<Mode> modes = operations.modes();
  std::array<std::uint64_t*, Operands::columns> columns{};
  for (int column = 0; column < Operands::columns; ++column)
    columns[column] = operations.column(column);
  for (std::size_t row = 0; row < modes.size(); ++row) {
    const auto operation = operation_of<Operands>(stimulus, first + row);
    for (int column = 0; column < Operands::columns; ++column)
      columns[column][row] = operation.operands[column];
    modes[row] = operation.mode;
  }
}

template <int columns, class Meter>
[[gnu::flatten]] void add_errors_of_rows(const Stimulus& stimulus, OperationSpan operations,
                                         std::span<const Result> results, ErrorTally& total) {
  const Meter meter{stimulus.format, stimulus.out_format};
  ErrorTally tally = total;
  for (std::size_t row = 0; row < results.size(); ++row) {
    meter.add(operations.fixed<columns>(row), results[row], tally);
  }
  total = tally;
}

template <class Operands, class Meter>
class FixedUnit : public Unit {
 public:
  using Unit::Unit;

  void generate(const Stimulus& stimulus, std::uint64_t first, Operations& operations) const final {
    generate_rows<Operands>(stimulus, first, operations);
  }

  void add_errors(const Stimulus& stimulus, OperationSpan operations,
                  std::span<const Result> results, ErrorTally& tally) const final {
    add_errors_of_rows<Operands::columns, Meter>(stimulus, operations, results, tally);
  }
};

// These two are C++, for a ModelSource.

inline std::string format_literal(Format format) {
  return fmt::format("axfp::Format{{{}, {}, {}, {}}}", format.exponent_bits, format.fraction_bits,
                     format.finite_only, format.fnuz_bias);
}

inline std::string rules_literal(Rules rules) {
  return fmt::format("axfp::Rules{{axfp::Overflow::{}, axfp::Tininess::{}}}",
                     rules.overflow == Overflow::standard ? "standard" : to_string(rules.overflow),
                     to_string(rules.tininess));
}

}  // namespace axfp
