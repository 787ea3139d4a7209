#include "design/population.hpp"

#include "support/error.hpp"

namespace axfp {

void Population::fill(Range range, Operations& operations) const {
  if (!own) return generate(stimulus, range, operations);
  operations.reset(stimulus.columns, range.count);
  for (int column = 0; column < stimulus.columns; ++column) {
    for (std::uint64_t k = 0; k < range.count; ++k)
      operations.column(column)[k] = own(range.first + k, column);
  }
  std::fill_n(operations.modes().begin(), range.count, stimulus.modes.pick(0));
}

void validate(Sampling sampling) {
  if (sampling.count >= Sampling::min_count && sampling.count <= Sampling::max_count) return;
  throw InputError{"a sample has {} to 2^40 operations, not {}", Sampling::min_count,
                   sampling.count};
}

}  // namespace axfp
