// Where a pipeline's registers should go, so that its stages are equally long and few flip-flops
// are needed.
//
// The rows of registers are placed one after another, from the inputs on. For each row:
//
// 1. The longest path through the gates that are left is shared evenly among the stages that are
//    left, which gives this stage its delay.
// 2. A gate whose output comes later than that must lie after the row. A gate must lie before it
//    if the path from there on would be too long for the other stages.
// 3. Every other gate goes where the fewest signals cross the row, which is a minimum cut.
#pragma once

#include <span>
#include <vector>

#include "logic/netlist.hpp"

namespace axfp::logic {

/// For each signal, how many of the `rows` of registers lie between the inputs and it. `delays` has
/// an entry for each gate.
std::vector<int> assign_stages(const Netlist& netlist, std::span<const int> delays, int rows);

}  // namespace axfp::logic
