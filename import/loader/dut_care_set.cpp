#include "import/loader/dut_care_set.hpp"

#include <utility>

#include "design/dut.hpp"
#include "design/specification/classes.hpp"
#include "design/user_core.hpp"
#include "logic/words.hpp"
#include "support/files.hpp"

namespace axfp {
namespace {

using logic::Bits;
using logic::Graph;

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
    return specification::may_count(gates, design, specification::operation_in(design, inputs),
                                    modes, ignored);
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
