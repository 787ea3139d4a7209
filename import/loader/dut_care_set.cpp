#include "import/loader/dut_care_set.hpp"

#include <utility>

#include "design/dut.hpp"
#include "design/user_core.hpp"
#include "logic/words.hpp"
#include "support/files.hpp"

namespace axfp {
namespace {

using logic::Bits;
using logic::Graph;
using logic::Literal;

/// Whether an operand is in one of the classes, as operand_classes() has them.
Literal is_in_classes(Graph& gates, OperandType type, const Bits& operand, ClassSet classes) {
  using logic::inverse;
  if (!type.has_fields()) {
    // Only its lowest and its highest pattern can be in a class.
    const auto is_wanted = [&](std::uint64_t bits) {
      return (operand_classes(type, bits) & classes) != 0 ? equals(gates, operand, bits)
                                                          : logic::low;
    };
    const Literal is_lowest = is_wanted(0);
    return gates.or_of(is_lowest, is_wanted(type.mask()));
  }
  const Format format = type.format();
  const Bits magnitude{operand.begin(), operand.end() - 1};
  // Each class is a range of magnitudes, but that a format with no -0 has its NaN there.
  const std::uint64_t largest = format.max_finite();
  const std::vector<std::uint64_t> starts{0,           1,           format.min_normal(),
                                          largest + 1, largest + 2, format.magnitude_mask() + 2};
  Literal any = logic::low;
  for (std::size_t k = 0; k + 1 < starts.size(); ++k) {
    const Literal is_not_below = logic::is_at_least(gates, magnitude, starts[k]);
    const Literal is_in_range =
        gates.and_of(is_not_below, inverse(is_at_least(gates, magnitude, starts[k + 1])));
    const auto is_wanted = [&](std::uint64_t sign) {
      return Literal{(float_classes(format, starts[k] | sign) & classes) != 0};
    };
    const Literal for_sign = gates.mux(operand.back(), is_wanted(format.sign_mask()), is_wanted(0));
    any = gates.or_of(any, gates.and_of(is_in_range, for_sign));
  }
  return any;
}

/// A wrapper's inputs are the operands, the direction and ftz.
template <class Bit>
std::vector<std::vector<Bit>> fields_of(const Design& design, const std::vector<Bit>& inputs) {
  std::vector<std::vector<Bit>> fields;
  auto first = inputs.begin();
  const auto take = [&](int width) {
    fields.emplace_back(first, first + width);
    first += width;
  };
  for (const OperandColumn& column : operand_columns(design)) take(column.type.width());
  take(direction_bits(design));
  take(1);
  return fields;
}

}  // namespace

CareSet care_set_of(const Design& design, ModeSet modes, ClassSet ignored) {
  const auto may_hold = [=](Graph& gates, const Bits& inputs) {
    const std::vector<Bits> fields = fields_of(design, inputs);
    Literal holds = logic::low;
    for (int k = 0; k < modes.size(); ++k) {
      const Mode mode = modes.pick(k);
      const Literal is_direction = equals(gates, fields.end()[-2], static_cast<int>(mode.rounding));
      const Literal is_rule = equals(gates, fields.back(), mode.flushes() ? 1 : 0);
      holds = gates.or_of(holds, gates.and_of(is_direction, is_rule));
    }
    auto operand = fields.begin();
    for (const OperandColumn& column : operand_columns(design)) {
      holds = gates.and_of(holds,
                           logic::inverse(is_in_classes(gates, column.type, *operand++, ignored)));
    }
    return holds;
  };
  const auto holds = [=](const std::vector<bool>& inputs) {
    std::vector<std::uint64_t> numbers;
    for (const std::vector<bool>& field : fields_of(design, inputs)) {
      std::uint64_t& number = numbers.emplace_back();
      for (std::size_t k = 0; k < field.size(); ++k) number |= std::uint64_t{field[k]} << k;
    }
    const Mode mode{static_cast<Rounding>(numbers.end()[-2]), Denormals::allow};
    return !is_ignored(design, ignored, {{numbers.begin(), numbers.end() - 2}, mode});
  };
  const Table* table = design.core.table();
  return {content_hash({describe(design, modes), class_names(ignored),
                        table != nullptr ? bytes_of(table->products()) : "",
                        design.user_core ? design.user_core->identity : ""}),
          may_hold, holds};
}

}  // namespace axfp
