#include "logic/compile/plane_program.hpp"

#include "design/random.hpp"
#include "sim/engines/netlist_cpu_engine.hpp"
#include "sim/netlist/datapath.hpp"
#include "tests/sim/engines/reference_checks.hpp"

namespace axfp::test {
namespace {

class GateRunners : public testing::TestWithParam<logic::GateRunner> {
 protected:
  void SetUp() override {
    if (GetParam() > logic::fastest_runner())
      GTEST_SKIP() << "this processor lacks the instructions";
  }

  static std::unique_ptr<logic::PlaneProgram> program_of(const logic::Netlist& netlist) {
    const std::vector<std::optional<bool>> no_constants(netlist.inputs);
    return make_program(GetParam(), steps_for(GetParam(), netlist, no_constants));
  }
};

TEST_P(GateRunners, ComputeEveryFunctionOfThreeInputs) {
  logic::Netlist netlist{3};
  for (int table = 0; table < 256; ++table) {
    netlist.outputs.push_back(netlist.first_gate() + table);
    netlist.gates.push_back({static_cast<std::uint8_t>(table), {1, 2, 3}});
  }
  const auto program = program_of(netlist);
  program->inputs(0)[0].lanes[5] = 0xAA;
  program->inputs(0)[1].lanes[5] = 0xCC;
  program->inputs(0)[2].lanes[5] = 0xF0;
  program->run(1);
  const logic::Plane* outputs = program->outputs(0);
  for (unsigned table = 0; table < 256; ++table) EXPECT_EQ(outputs[table].lanes[5] & 0xFF, table);
}

// Far more signals are alive than there are registers, and some gates read one signal twice.
TEST_P(GateRunners, ComputeRandomGates) {
  RandomStream random{3, 0};
  logic::Netlist netlist{40};
  std::vector<std::uint32_t> signals{0};
  while (signals.size() < netlist.first_gate()) signals.push_back(random.next());
  for (logic::Netlist::Signal made = netlist.first_gate(); made < 6000; ++made) {
    logic::Netlist::Gate& gate = netlist.gates.emplace_back();
    gate.table = random.next();
    for (logic::Netlist::Signal& input : gate.inputs)
      input = made - 1 - random.next() % (random.next() % 2 == 0 ? 4 : made);
    std::uint32_t value = 0;
    for (int bit = 0; bit < 32; ++bit) {
      int row = 0;
      for (int k = 0; k < 3; ++k) row |= static_cast<int>(signals[gate.inputs[k]] >> bit & 1) << k;
      value |= (gate.table >> row & 1U) << bit;
    }
    signals.push_back(value);
    if (made % 16 == 0) netlist.outputs.push_back(made);
  }
  const auto program = program_of(netlist);
  for (int input = 0; input < netlist.inputs; ++input)
    program->inputs(1)[input].lanes[7] = signals[1 + input];
  program->run(2);
  for (std::size_t k = 0; k < netlist.outputs.size(); ++k)
    ASSERT_EQ(program->outputs(1)[k].lanes[7], signals[netlist.outputs[k]]) << k;
}

TEST_P(GateRunners, AgreeWithTheModel) {
  for (const char* words : {"mul --format fp16", "cosh --format bf16 --algo cr"}) {
    const Design design = design_of(words);
    const auto engine =
        make_cpu_netlist_engine(design, obtain_datapath(design, context()), GetParam());
    EXPECT_TRUE(agrees_with_model(*engine, design, 10'001));
    expect_digests_like_the_model(*engine, design, {});
  }
}

std::string runner_name(const testing::TestParamInfo<logic::GateRunner>& runner) {
  constexpr std::array names{"interpreter", "avx2", "avx512"};
  return names.at(static_cast<std::size_t>(runner.param));
}

INSTANTIATE_TEST_SUITE_P(Each, GateRunners,
                         testing::Values(logic::GateRunner::interpreter, logic::GateRunner::avx2,
                                         logic::GateRunner::avx512),
                         runner_name);

}  // namespace
}  // namespace axfp::test
