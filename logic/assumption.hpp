// Simplifies gates under an assumption, such as one case of a proof. Signals that it makes constant
// are found by simulation, confirmed by SAT and folded away. A shifter whose distance the case
// fixes thus becomes wires.
#pragma once

#include "logic/graph.hpp"

namespace axfp::logic {

/// A graph with the same inputs, whose one output is `assumption` AND `signal`. Only gates that
/// read no other inputs than the assumption does are asked about.
Graph under_assumption(const Graph& graph, Literal assumption, Literal signal);

}  // namespace axfp::logic
