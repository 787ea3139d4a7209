#include "logic/compile/constant_folder.hpp"

#include "design/random.hpp"
#include "logic/simulator.hpp"
#include "tests/logic/examples.hpp"

namespace axfp::logic {
namespace {

TEST(ConstantFolder, KeepsEveryOutputOfRandomGates) {
  constexpr std::array<std::uint8_t, 8> tables{0x80, 0xFE, 0xE4, 0x96, 0x1B, 0x55, 0xE8, 0x07};
  // The six low inputs are the case's number.
  std::vector<PossibleValues> inputs(9);
  for (int bit = 0; bit < 6; ++bit) inputs[bit] = PossibleValues::exactly(counter_bit(0, bit));
  for (int seed = 0; seed < 20; ++seed) {
    RandomStream random{1, static_cast<std::uint64_t>(seed)};
    Netlist netlist{9, {}, {0, 1, 9}};
    for (Netlist::Signal made = netlist.first_gate(); made < 60; ++made) {
      Netlist::Gate& gate = netlist.gates.emplace_back();
      gate.table =
          seed % 2 == 0 ? tables[random.next() % 8] : static_cast<std::uint8_t>(random.next());
      for (Netlist::Signal& input : gate.inputs) input = random.next() % made;
      if (made >= 45) netlist.outputs.push_back(made);
    }
    const ConstantFolder folder{netlist, inputs};
    const std::uint64_t some = random.next() & random.next() & random.next();
    ConstantFolder together{netlist};
    together.include(folder, some);
    for (std::uint32_t all = 0; all < 512; ++all) {
      if ((some >> all % 64 & 1) != 0) {
        ASSERT_EQ(plain_outputs(together.folded(0), all), plain_outputs(netlist, all))
            << seed << ' ' << all;
      }
      ASSERT_EQ(plain_outputs(folder.folded(all % 64), all), plain_outputs(netlist, all))
          << seed << ' ' << all;
    }
  }
}

}  // namespace
}  // namespace axfp::logic
