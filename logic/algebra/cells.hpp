// Recognises the cells of arithmetic circuits among AND gates, however they were drawn: full
// adders, XORs and multiplexers. It enumerates each node's cuts of up to three leaves, and looks at
// the function that the node has of them.
#pragma once

#include <boost/container/static_vector.hpp>
#include <cstdint>
#include <optional>
#include <vector>

#include "logic/graph.hpp"

namespace axfp::logic {

/// A node as a function of up to three others.
struct Cut {
  using Leaves = boost::container::static_vector<std::uint32_t, 3>;

  /// Nodes, in rising order.
  Leaves leaves;
  /// Bit x + 2 y + 4 z is the node's value when its leaves are x, y and z.
  std::uint8_t table = 0;
};

class Cells {
 public:
  explicit Cells(const Graph& graph);

  /// A gate as the output of the largest cell that it completes, or else as the AND that it is. A
  /// full adder's sum and carry get the same leaves.
  const Cut& cell_of(std::uint32_t gate) const { return cells_[gate]; }

  /// Two literals whose XOR this is, if it is drawn as one.
  std::optional<std::pair<Literal, Literal>> as_xor(Literal literal) const;

 private:
  std::vector<Cut> cells_;
  std::vector<Cut> xors_;
};

}  // namespace axfp::logic
