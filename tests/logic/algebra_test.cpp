#include <gmock/gmock.h>

#include <random>

#include "logic/algebra/rewriting.hpp"
#include "logic/integer.hpp"
#include "logic/words.hpp"
#include "tests/logic/mutants.hpp"

namespace axfp::test {
namespace {

using namespace logic;

/// Kogge and Stone's adder, on which backward rewriting by itself blows up.
Bits prefix_sum(Graph& graph, const Bits& a, const Bits& b) {
  const Bits half_sums = xor_of(graph, a, b);
  Bits propagates = half_sums;
  Bits generates = and_of(graph, a, b);
  for (std::size_t distance = 1; distance < a.size(); distance *= 2) {
    const auto below = [&](const Bits& word) {
      return resized(joined(Bits(distance, low), word), a.size());
    };
    generates = or_of(graph, generates, and_of(graph, propagates, below(generates)));
    propagates = and_of(graph, propagates, below(propagates));
  }
  return xor_of(graph, half_sums, joined({low}, generates));
}

/// A Wallace tree whose carries are multiplexers, and a prefix adder.
Graph tree_multiplier(std::size_t n) {
  Graph graph;
  const Bits x = graph.add_inputs(n);
  const Bits y = graph.add_inputs(n);
  std::vector<Bits> words;
  words.reserve(3 * n);
  for (std::size_t row = 0; row < n; ++row)
    words.push_back(resized(joined(Bits(row, low), and_of(graph, x, Bits(n, y[row]))), 2 * n));
  for (std::size_t k = 0; k + 2 < words.size(); k += 3) {
    const Bits differ = xor_of(graph, words[k], words[k + 1]);
    Bits carries{low};
    for (std::size_t bit = 0; bit + 1 < 2 * n; ++bit)
      carries.push_back(graph.mux(differ[bit], words[k + 2][bit], words[k][bit]));
    words.push_back(xor_of(graph, differ, words[k + 2]));
    words.push_back(carries);
  }
  graph.outputs = prefix_sum(graph, words.end()[-2], words.back());
  return pruned(graph);
}

Equivalence multiplies(const Graph& graph) {
  const std::size_t n = graph.inputs().size() / 2;
  return check_multiplier(graph, slice(graph.inputs(), 0, n), slice(graph.inputs(), n, n));
}

TEST(Algebra, ProvesAWideTreeWithAPrefixAdder) {
  EXPECT_EQ(multiplies(tree_multiplier(32)).verdict, Equivalence::equivalent);
}

/// Four products of half the width, as in a Vedic multiplier. The two carries out of its middle are
/// never both set, so an OR joins them.
// NOLINTNEXTLINE(misc-no-recursion): once for each halving.
Bits product_by_halves(Graph& graph, const Bits& x, const Bits& y) {
  const std::size_t n = x.size();
  const std::size_t half = n / 2;
  if (n <= 3) return multiply(graph, resized(x, 2 * n), resized(y, 2 * n));
  std::vector<Bits> parts(4);
  for (std::size_t k = 0; k < 4; ++k)
    parts[k] = product_by_halves(graph, slice(x, k % 2 * half, half), slice(y, k / 2 * half, half));
  const Bits crosswise = add(graph, parts[1], parts[2]);
  const Bits middle = add(graph, resized(crosswise, n), resized(top_bits(parts[0], half), n));
  const Bits rest =
      joined(slice(middle, half, half), {graph.or_of(crosswise.back(), middle.back())});
  const Bits upper = resized(add(graph, parts[3], resized(rest, n)), n);
  return joined(joined(resized(parts[0], half), resized(middle, half)), upper);
}

TEST(Algebra, ProvesAMultiplierThatDropsCarriesWhichAreNeverSet) {
  Graph graph;
  const Bits x = graph.add_inputs(24);
  const Bits y = graph.add_inputs(24);
  graph.outputs = product_by_halves(graph, x, y);
  EXPECT_EQ(multiplies(pruned(graph)).verdict, Equivalence::equivalent);
}

TEST(Algebra, NeverProvesAWrongMultiplierAndNamesOnlyRealFaults) {
  const Graph right = tree_multiplier(4);
  std::mt19937_64 random;
  int refuted = 0;
  for (int k = 0; k < 200; ++k) {
    const Graph changed = mutant_of(right, random);
    const Equivalence found = multiplies(changed);
    const bool is_right = agree_on_every_input(right, changed);
    EXPECT_NE(found.verdict, is_right ? Equivalence::different : Equivalence::equivalent) << k;
    if (found.verdict != Equivalence::different) continue;
    ++refuted;
    EXPECT_NE(outputs_for(changed, found.counterexample), outputs_for(right, found.counterexample))
        << k;
  }
  EXPECT_GT(refuted, 10);
}

TEST(GateIntegers, AgreeWithWholeNumbers) {
  for (int a = 0; a < 8; ++a) {
    for (int b = 0; b < 16; ++b) {
      Graph graph;
      const Integer x = Integer{graph, constant_word(a, 3)} - 5;
      const Integer y = -Integer{graph, constant_word(b, 4)} + 3;
      EXPECT_EQ((x - y).at_least(-4).at_most(6).equals(std::clamp(a + b - 8, -4, 6)), high);
      EXPECT_EQ(larger(x, y).equals(std::max(a - 5, 3 - b)), high);
      EXPECT_EQ((x + y).is_below(-7), a - b - 2 < -7 ? high : low);
    }
  }
}

}  // namespace
}  // namespace axfp::test
