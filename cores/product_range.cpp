#include "cores/product_range.hpp"

#include "design/core_traits.hpp"

namespace axfp {

std::optional<int> leading_zeros_in(const Table& quarter) { return most_leading_zeros(quarter); }

std::optional<int> prove_leading_zeros(const std::string& /*verilog*/, int /*bits*/,
                                       const Context& /*context*/) {
  return std::nullopt;
}

}  // namespace axfp
