#include "logic/dependence.hpp"
#include "logic/equivalence.hpp"
#include "logic/words.hpp"
#include "tests/logic/examples.hpp"

namespace axfp::logic {
namespace {

TEST(Sat, FactorsANumberOrProvesItPrimeOrGivesUp) {
  Graph graph;
  const Bits a = graph.add_inputs(8);
  const Bits b = graph.add_inputs(8);
  const Bits product = multiply(graph, resized(a, 16), resized(b, 16));
  Solver solver{graph};
  const Literal is_prime = equals(graph, product, 32'003);
  EXPECT_EQ(solver.solve({is_prime}, 1), Satisfiability::undecided);
  EXPECT_EQ(solver.solve({is_prime}, 100'000), Satisfiability::unsatisfiable);
  EXPECT_GT(solver.conflicts(), 1);

  const Literal is_ordered = is_at_least(graph, a, b, false);
  ASSERT_EQ(solver.solve({equals(graph, product, 251 * 127), is_ordered}, 100'000),
            Satisfiability::satisfiable);
  const NodeValues values = solver.solution();
  for (int bit = 0; bit < 8; ++bit) EXPECT_EQ(value_in(values, a[bit]), (251 >> bit & 1) != 0);
}

TEST(Dependence, IsExactWhereThreeValuesAreNot) {
  using Answer = DependenceProver::Answer;
  Graph graph;
  const Bits in = graph.add_inputs(3);
  const Literal suspect = in[2];
  DependenceProver prover{graph, [&](std::uint32_t leaf) { return leaf == node_of(suspect); }};
  const Literal cancelled = graph.xor_of(graph.xor_of(in[0], suspect), suspect);
  const Literal selected = graph.mux(in[1], suspect, in[0]);
  EXPECT_FALSE(prover.is_structurally_independent({cancelled}));
  EXPECT_EQ(prover.ask({cancelled, selected}, inverse(in[1]), 100).verdict, Answer::independent);
  const Answer answer = prover.ask({cancelled, selected}, high, 100);
  ASSERT_EQ(answer.verdict, Answer::dependent);
  EXPECT_EQ(answer.output, 1U);
  EXPECT_EQ(answer.suspect, node_of(suspect));
  EXPECT_TRUE(value_in(answer.values, in[1]));
}

Graph plain_multiplier(std::size_t width, bool swaps_operands = false) {
  Graph graph;
  Bits a = resized(graph.add_inputs(width), 2 * width);
  Bits b = resized(graph.add_inputs(width), 2 * width);
  if (swaps_operands) std::swap(a, b);
  graph.outputs = multiply(graph, a, b);
  return graph;
}

/// The same array, but with no adder that has the same gates. If there is a `wrong_input`, one
/// carry in the middle is inverted on that input alone.
Graph restyled_multiplier(std::size_t width, std::optional<std::uint64_t> wrong_input = {}) {
  Graph graph;
  const Bits in = graph.add_inputs(2 * width);
  const Literal is_wrong = wrong_input ? equals(graph, in, *wrong_input) : low;
  Bits total(2 * width, low);
  for (std::size_t row = 0; row < width; ++row) {
    Literal carry = low;
    for (std::size_t k = 0; k < width; ++k) {
      const Literal partial = graph.and_of(in[k], in[width + row]);
      const Literal differs = graph.xor_of(partial, carry);
      Literal& bit = total[row + k];
      carry = graph.mux(differs, bit, carry);
      bit = graph.xor_of(bit, differs);
      if (row == width / 2 && k == width / 2) carry = graph.xor_of(carry, is_wrong);
    }
    total[row + width] = carry;
  }
  graph.outputs = total;
  return graph;
}

TEST(EquivalenceCheck, ProvesWideMultipliersThatAreBuiltAlike) {
  EXPECT_EQ(check_equivalence(plain_multiplier(24), restyled_multiplier(24), 100'000).verdict,
            Equivalence::equivalent);
}

TEST(EquivalenceCheck, FindsOneWrongInputInTwoToThe48) {
  constexpr std::uint64_t wrong = 0x9E37'79B9'7F4A;
  const Equivalence found =
      check_equivalence(plain_multiplier(24), restyled_multiplier(24, wrong), 100'000);
  ASSERT_EQ(found.verdict, Equivalence::different);
  EXPECT_EQ(number_of(found.counterexample), wrong);
}

TEST(EquivalenceCheck, SaysWhenItsEffortRanOut) {
  EXPECT_EQ(check_equivalence(plain_multiplier(12), plain_multiplier(12, true), 2'000).verdict,
            Equivalence::undecided);
  EXPECT_EQ(check_equivalence(plain_multiplier(4), plain_multiplier(4, true), 20'000).verdict,
            Equivalence::equivalent);
}

// The key is too wide for random simulation to meet, so the solver must find every difference.
TEST(EquivalenceCheck, AgreesWithEveryInputOnFaultsBehindAKey) {
  constexpr std::uint64_t key = 0xB6D5'4A93'17;
  std::mt19937 random;
  std::array<int, 3> counts{};
  for (int round = 0; round < 100; ++round) {
    Graph sound = random_graph(6, 30, random);
    const Bits cone = sound.cone(sound.outputs);
    const std::uint32_t site = cone.at(random() % cone.size());

    Graph faulty;
    Bits images = faulty.add_inputs(6);
    images.insert(images.begin(), low);
    const Literal is_open = equals(faulty, faulty.add_inputs(40), key);
    for (std::uint32_t node = 1; node < sound.size(); ++node) {
      const auto [x, y] = sound.gate(node);
      if (!sound.is_leaf(node))
        images.push_back(faulty.and_of(image_of(x, images), image_of(y, images)));
      if (node == site) images[node] = faulty.and_of(images[node], inverse(is_open));
    }
    for (const Literal output : sound.outputs) faulty.outputs.push_back(image_of(output, images));
    sound.add_inputs(40);

    const auto differs = [&](std::uint64_t inputs) {
      return plain_outputs(sound, inputs) != plain_outputs(faulty, inputs);
    };
    bool is_harmful = false;
    for (std::uint64_t inputs = 0; inputs < 64; ++inputs) is_harmful |= differs(key << 6 | inputs);
    const Equivalence found = check_equivalence(sound, faulty, 10'000);
    ASSERT_EQ(found.verdict, is_harmful ? Equivalence::different : Equivalence::equivalent);
    EXPECT_TRUE(!is_harmful || differs(number_of(found.counterexample)));
    ++counts[found.verdict];
  }
  EXPECT_GT(counts[Equivalence::equivalent], 3);
  EXPECT_GT(counts[Equivalence::different], 3);
}

}  // namespace
}  // namespace axfp::logic
