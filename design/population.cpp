#include "design/population.hpp"

#include "support/error.hpp"

namespace axfp {

void validate(Sampling sampling) {
  if (sampling.count >= Sampling::min_count && sampling.count <= Sampling::max_count) return;
  throw InputError{"a sample has {} to 2^40 operations, not {}", Sampling::min_count,
                   sampling.count};
}

}  // namespace axfp
