#include "logic/stage_cuts.hpp"

#include <gmock/gmock.h>

namespace axfp::logic {
namespace {

/// The stage of each gate, where each has a delay of 1.
std::vector<int> stages_of_gates(const Netlist& netlist, int rows) {
  const std::vector<int> all =
      assign_stages(netlist, std::vector<int>(netlist.gates.size(), 1), rows);
  return {all.begin() + netlist.first_gate(), all.end()};
}

TEST(StageCuts, SplitAChainEvenly) {
  Netlist chain{1, {}, {7}};
  for (Netlist::Signal input = 1; input <= 6; ++input) chain.gates.push_back({0x55, {input}});
  EXPECT_THAT(stages_of_gates(chain, 2), testing::ElementsAre(0, 0, 1, 1, 2, 2));
}

TEST(StageCuts, PutShortPathsWhereTheyAreNarrowest) {
  // Beside a chain of four: a gate that joins two inputs, and two that fan a third out.
  const Netlist netlist{4,
                        {{0x55, {1}},
                         {0x55, {5}},
                         {0x55, {6}},
                         {0x55, {7}},
                         {0x77, {2, 3}},
                         {0x55, {4}},
                         {0x55, {4}}},
                        {8, 9, 10, 11}};
  EXPECT_THAT(stages_of_gates(netlist, 1), testing::ElementsAre(0, 0, 1, 1, 0, 1, 1));
}

}  // namespace
}  // namespace axfp::logic
