#include "design/stimulus.hpp"

#include "design/unit.hpp"

namespace axfp {

void generate(const Stimulus& stimulus, Range range, Operations& operations) {
  operations.reset(stimulus.columns, range.count);
  if (!stimulus.is_space()) return stimulus.unit->generate(stimulus, range.first, operations);

  // A copy that no store can alias stays in registers.
  const Space space = stimulus.space;
  for (int column = 0; column < stimulus.columns; ++column) {
    std::uint64_t* const operands = operations.column(column);
    for (std::uint64_t k = 0; k < range.count; ++k)
      operands[k] = space.operand(column, range.first + k);
  }
  std::fill_n(operations.modes().begin(), range.count, stimulus.modes.pick(0));
}

Operation operation_at(const Stimulus& stimulus, std::uint64_t index) {
  Operations one;
  generate(stimulus, {index, 1}, one);
  return one[0];
}

}  // namespace axfp
