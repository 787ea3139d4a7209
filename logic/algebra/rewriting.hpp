// Proves that gates multiply, by backward rewriting. SAT can't, beyond a dozen bits.
//
// 1. The claim is a polynomial: the outputs, weighted by their places, less x times y. If a final
//    adder is found, its two addends stand for the outputs.
// 2. From the outputs back, each cell's outputs are replaced by their polynomials in its leaves. A
//    full adder's sum + 2 carry becomes a + b + c, so a tree keeps the polynomial linear. Of the
//    cells that nothing reads any more, the one that adds the fewest terms goes first.
//    If the polynomial explodes, this is done again with what exclusions.hpp finds.
// 3. What is left has only inputs. It is 0 just if the gates multiply, and otherwise its shortest
//    term names an input on which they don't.
#pragma once

#include "logic/equivalence.hpp"

namespace axfp::logic {

/// Whether the graph's outputs are x * y, modulo 2^outputs. Each bit of x and y is an input or a
/// constant. It is undecided if the polynomial grows too large, as it does for most faults.
Equivalence check_multiplier(const Graph& graph, const Bits& x, const Bits& y);

}  // namespace axfp::logic
