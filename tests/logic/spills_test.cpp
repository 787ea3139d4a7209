#include "logic/compile/spills.hpp"

#include <map>

#include "design/random.hpp"
#include "tests/helpers.hpp"

namespace axfp::logic {
namespace {

Netlist tangled_netlist() {
  Netlist netlist{.inputs = 50};
  RandomStream random{default_seed, 0};
  const auto any_signal = [&] {
    return static_cast<Netlist::Signal>(random.next() %
                                        (netlist.first_gate() + netlist.gates.size()));
  };
  while (netlist.gates.size() < 2000)
    netlist.gates.push_back({0x96, {any_signal(), any_signal(), any_signal()}});
  while (netlist.outputs.size() < 32) netlist.outputs.push_back(any_signal());
  return netlist;
}

TEST(Spills, EachLoadFindsItsOwnSignalAndSlotsAreReused) {
  const Spills spills = plan_spills(tangled_netlist(), 16);
  std::map<int, Netlist::Signal> memory;
  int stores = 0;
  for (const auto& moves : spills.before) {
    for (const auto& [signal, slot, is_store] : moves) {
      ASSERT_LT(slot, spills.slots);
      if (is_store) memory[slot] = signal;
      ASSERT_EQ(memory.at(slot), signal);
      stores += is_store ? 1 : 0;
    }
  }
  EXPECT_GT(stores, spills.slots);
}

TEST(Spills, NothingIsSpilledWithEnoughRegisters) {
  EXPECT_EQ(plan_spills(tangled_netlist(), 2050).slots, 0);
}

}  // namespace
}  // namespace axfp::logic
