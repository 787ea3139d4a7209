// Finds the two words that a circuit adds last, such as the sum and the carries of a multiplier's
// tree. Fast adders defeat algebra but are easy for SAT, and trees are the other way round.
//
// From the lowest column up, an output XOR its column's carry must be a signal of the circuit. If
// that is the XOR of two others, they may be the column's addends, and give the next carry. A wrong
// guess shows one column later, and is taken back. SAT then proves that the outputs are that sum.
#pragma once

#include <optional>
#include <utility>

#include "logic/graph.hpp"

namespace axfp::logic {

/// Two words of the graph whose sum, modulo 2^outputs, is proved to be its outputs.
std::optional<std::pair<Bits, Bits>> find_final_addends(const Graph& graph);

}  // namespace axfp::logic
