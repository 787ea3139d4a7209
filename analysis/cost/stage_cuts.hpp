// Where a pipeline's registers should go, as a problem on a graph.
#pragma once

#include <vector>

namespace axfp {

/// An input of the pipeline, or a gate. It reads only nodes before itself.
struct TimedNode {
  std::vector<int> fanins;
  int delay = 0;
  bool is_output = false;
};

/// For each node, how many of the `stages` lie between the inputs and it.
std::vector<int> assign_stages(const std::vector<TimedNode>& nodes, int stages);

}  // namespace axfp
