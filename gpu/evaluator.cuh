// Joins a unit's stimulus, reference and error meter into the one type that unit_kernels.cuh is
// written over.
#pragma once

#include <array>
#include <utility>

#include "gpu/cuda_lanes.cuh"
#include "gpu/launchers.hpp"
#include "gpu/table_lookup.cuh"

namespace axfp::gpu {

using reference::cuda::Lanes;

/// One design in one mode, from bit patterns to a Result. `Arithmetic` is the reference's class for
/// the unit. See operation_of for `UnitOperands`, and design/error_meter.hpp for `UnitMeter`.
template <class UnitOperands, class UnitMeter, class Arithmetic, class Float, TableMemory memory>
class Evaluator {
 public:
  using Operands = UnitOperands;
  using Meter = UnitMeter;
  using Table = Lookup<memory>;
  using Word = typename Lanes<Float>::Word;
  using Bits = std::make_unsigned_t<Word>;
  static constexpr int columns = Operands::columns;

  AXFP_LANES Evaluator(const DeviceDesign& design, const Table& table, Mode mode)
      : unit_{design.spec, mode, table} {}

  template <class Operand>
  AXFP_LANES Result operator()(const std::array<Operand, columns>& operands) const {
    return call(operands, std::make_index_sequence<columns>{});
  }

  AXFP_LANES const Arithmetic& unit() const { return unit_; }

  /// Whether the reference knows its results in runs: see design/reference/number.inc.
  static constexpr bool has_runs =
      sizeof(Word) == 4 && requires(const Arithmetic& unit, Word word) {
    unit.run_from(word, word);
  };

  /// Whether these operands, and all whose last one is up to `more` higher, have the same result.
  AXFP_LANES bool are_alike(const std::array<Bits, columns>& operands, unsigned more) const {
    if constexpr (requires(Word word) { unit_.are_alike(word, word); }) {
      return unit_.are_alike(static_cast<Word>(operands.back()),
                             static_cast<Word>(operands.back() + more));
    } else {
      return false;
    }
  }

  /// Whether the reference has a shorter way for products that are far from every special case.
  static constexpr bool has_ordinary = requires(const Arithmetic& unit, Word word) {
    unit.are_ordinary(word, word, word);
  };

  AXFP_LANES static Result result_of(const reference::cuda::Outcome<Lanes<Float>>& outcome) {
    return {static_cast<Bits>(outcome.bits), static_cast<std::uint8_t>(outcome.flags)};
  }

 private:
  template <class Operand, std::size_t... column>
  AXFP_LANES Result call(const std::array<Operand, columns>& operands,
                         std::index_sequence<column...> /*all*/) const {
    return result_of(unit_(static_cast<Word>(operands[column])...));
  }

  Arithmetic unit_;
};

}  // namespace axfp::gpu
