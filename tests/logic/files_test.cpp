#include <sstream>

#include "logic/aiger.hpp"
#include "logic/blif.hpp"
#include "logic/cnf.hpp"
#include "support/error.hpp"
#include "tests/logic/examples.hpp"

namespace axfp::logic {
namespace {

TEST(Aiger, IsReadAsItsSpecificationSays) {
  // One input, three registers that start at 0, 1 and anything, and the gate 10 = 7 & 2.
  const Graph graph =
      read_aiger("aig 5 1 3 1 1\n10\n4 1\n3 8\n11\n\x03\x05i0 name\nc\nA comment.\n");
  EXPECT_EQ(graph.inputs(), Bits{2});
  EXPECT_THAT(graph.registers(),
              testing::ElementsAre(Graph::Register{4, 10, false}, Graph::Register{6, 4, true},
                                   Graph::Register{8, 3, std::nullopt}));
  EXPECT_EQ(graph.gate(5), (Graph::Gate{7, 2}));
  EXPECT_EQ(graph.outputs, Bits{11});
  EXPECT_EQ(read_aiger(to_aiger(graph)), graph);
}

TEST(Aiger, KeepsTheFunctionOfAGraphWhoseInputsComeLate) {
  std::mt19937 random;
  Graph graph = random_graph(5, 400, random);
  graph.outputs.push_back(graph.xor_of(graph.outputs.front(), graph.add_input()));
  const Graph copy = read_aiger(to_aiger(graph));
  for (int inputs = 0; inputs < 64; ++inputs)
    ASSERT_EQ(plain_outputs(copy, inputs), plain_outputs(graph, inputs));
}

TEST(Aiger, IsRefusedIfDamaged) {
  std::mt19937 random;
  const std::string file = to_aiger(random_graph(5, 60, random));
  for (std::size_t size = 0; size < file.size(); ++size)
    EXPECT_THROW(read_aiger(file.substr(0, size)), InputError) << size;
  for (const char* other : {"aag 1 1 0 0 0\n2\n", "aig 1 1 0 1 0\n4\n", "aig 2 1 0 0 0\n",
                            "aig 2 1 0 0 1\n\x05\x01", "aig 1 1 0 0 0 1\n2\n"}) {
    EXPECT_THROW(read_aiger(other), InputError) << other;
  }
}

TEST(Blif, IsReadInAnyOrderAndEitherPolarity) {
  const Netlist netlist = read_blif(R"(# A comment.
.model m
.inputs a b \
  c
.outputs y same one zero
.names nand c y
1- 1
-1 1
.names a b nand
11 0
.names b same
1 1
.names one
 1
.names zero
.end
)");
  EXPECT_EQ(netlist.gates.size(), 3U);
  for (std::uint32_t inputs = 0; inputs < 8; ++inputs) {
    EXPECT_THAT(plain_outputs(netlist, inputs),
                testing::ElementsAre(inputs != 3, (inputs & 2) != 0, true, false));
  }
}

TEST(Blif, KeepsEveryTableOnAnyInputs) {
  Netlist netlist{3, {}, {0, 2}};
  for (const std::array<Netlist::Signal, 3> inputs :
       {std::array{1U, 2U, 3U}, {3, 0, 1}, {2, 1, 2}, {0, 0, 0}, {0, 0, 3}}) {
    for (int table = 0; table < 256; ++table) {
      netlist.outputs.push_back(netlist.signals());
      netlist.gates.push_back({static_cast<std::uint8_t>(table), inputs});
    }
  }
  const Netlist copy = read_blif(to_blif(netlist));
  for (std::uint32_t inputs = 0; inputs < 8; ++inputs)
    EXPECT_EQ(plain_outputs(copy, inputs), plain_outputs(netlist, inputs));
  EXPECT_EQ(read_blif(to_blif(copy)), copy);
}

TEST(Blif, IsRefusedUnlessItIsWholeAndCombinational) {
  for (const std::string body :
       {".names a y\n1 1\n", ".latch a y\n.end", ".names a y y\n11 1\n.end", ".end",
        ".names a a a a y\n.end", ".names y\n.names y\n.end", ".names a y\n11 1\n.end",
        ".names a y\nx 1\n.end", "1 1\n.end"}) {
    EXPECT_THROW(read_blif(".model m\n.inputs a\n.outputs y\n" + body), InputError) << body;
  }
}

TEST(Dimacs, HasOneSolutionForEachInputThatMeetsTheConditions) {
  Graph graph;
  const Bits in = graph.add_inputs(4);
  const Bits conditions{graph.xor_of(in[3], graph.and_of(in[0], in[1])), inverse(in[2]), high};
  std::istringstream file{to_dimacs(graph, conditions)};
  int variables = 0;
  std::size_t clause_count = 0;
  file.ignore(5) >> variables >> clause_count;
  std::vector<std::vector<int>> clauses(clause_count);
  for (std::vector<int>& clause : clauses) {
    for (int term = 0; file >> term && term != 0;) clause.push_back(term);
  }
  std::vector<int> solutions;
  for (int values = 0; values < 1 << variables; ++values) {
    const auto holds = [&](int term) {
      return (values >> (std::abs(term) - 1) & 1) == int{term > 0};
    };
    const auto is_met = [&](const auto& clause) { return std::ranges::any_of(clause, holds); };
    if (std::ranges::all_of(clauses, is_met)) solutions.push_back(values % 16);
  }
  EXPECT_THAT(solutions, testing::UnorderedElementsAre(3, 8, 9, 10));
}

}  // namespace
}  // namespace axfp::logic
