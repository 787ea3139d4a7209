#include "logic/compile/gate_loop.hpp"

#include <gmock/gmock.h>

namespace axfp::logic {
namespace {

/// A chain of gates, into which input k comes after k times `spacing` of them.
Netlist chain_of(int inputs, int spacing) {
  Netlist netlist{inputs};
  Netlist::Signal last = 0;
  for (int number = 0; number < inputs * spacing; ++number) {
    netlist.gates.push_back({0x66, {last, static_cast<Netlist::Signal>(1 + number / spacing), 0}});
    last = netlist.first_gate() + number;
  }
  netlist.outputs = {last};
  return netlist;
}

TEST(GateLoop, KnowsWhatEachBitReaches) {
  const std::vector<CountedBit> bits{{10, 2}, {11, 1}};
  EXPECT_THAT(reached_by(chain_of(3, 1), bits), testing::ElementsAre(0, 0, 2, 1, 0, 2, 3));
}

TEST(GateLoop, LoopsOverTheInputsThatReachFewestGates) {
  const std::vector<CountedBit> bits{{10, 0}, {11, 9}, {12, 1}, {13, 8}};
  EXPECT_THAT(choose_looped_bits(chain_of(10, 200), bits), testing::ElementsAre(bits[1], bits[3]));
}

TEST(GateLoop, LoopsOverNoInputIfThatSavesLittle) {
  const std::vector<CountedBit> bits{{10, 0}, {11, 1}};
  EXPECT_THAT(choose_looped_bits(chain_of(10, 200), bits), testing::IsEmpty());
}

}  // namespace
}  // namespace axfp::logic
