#include <fmt/format.h>

#include "analysis/cost/activity.hpp"
#include "tests/analysis/cost/cost_fixture.hpp"

namespace axfp::test {
namespace {

class Toggles : public CostCli {
 protected:
  static constexpr int pairs = 150;

  /// Runs the kept netlist of a bf16 multiplier on the kept operands twice over, and counts in the
  /// second round.
  void expect_verilators_counts(const std::string& cells) const {
    std::map<std::string, int> ours = kept_toggles();
    ours.erase("clk_i");
    ASSERT_GT(ours.size(), 200);
    Words nets;
    for (const auto& [name, toggles] : ours) nets.push_back("u." + name);
    std::ranges::reverse(nets);
    write("bench.sv", fmt::format(R"(module bench;
  logic [15:0] words[3 * {0}], a, b;
  logic clk = 0, rst_n = 0;
  logic [{1}-1:0] now, last;
  int toggles[{1}];
  axfp_mul u (.clk_i(clk), .rst_ni(rst_n), .valid_i(rst_n), .ready_i(1'b1), .a_i(a), .b_i(b),
              .rm_i(3'd0), .ftz_i(1'b1), .tag_i(1'b0));
  assign now = {{{2}}};
  initial begin
    $readmemh("words.hex", words);
    for (int k = -4; k < 2 * {0}; k++) begin
      {{rst_n, a, b}} = {{k >= 0, words[3 * ((k + {0}) % {0})], words[3 * ((k + {0}) % {0}) + 1]}};
      #1 if (k >= {0}) foreach (toggles[n]) toggles[n] += int'(now[n] != last[n]);
      last = now;
      clk = 1;
      #1 clk = 0;
    end
    foreach (toggles[n]) $display("%0d", toggles[n]);
    $finish;
  end
endmodule
)",
                                  pairs, nets.size(), fmt::join(nets, ", ")));
    const Finished run = sh(fmt::format(
        "grep -v '#' {0}/operands.txt >words.hex && verilator --binary -Wno-fatal -Wno-lint "
        "-Wno-style -MAKEFLAGS 'OPT_FAST=-O0 OPT_GLOBAL=-O0' --top-module bench bench.sv "
        "{0}/netlist.v {1} >&2 && obj_dir/Vbench",
        kept_folder(), cells));
    ASSERT_EQ(run.status, 0) << run.err;
    const Words theirs = split(run.out, '\n');
    auto count = theirs.begin();
    for (const auto& [name, toggles] : ours) ASSERT_EQ(std::to_string(toggles), *count++) << name;
  }
};

TEST_F(Toggles, CountsOfGenericGatesMatchVerilator) {
  write_pairs("pairs.csv", pairs);
  ASSERT_TRUE(sweeps("mul --format bf16 --core mbm --operands pairs.csv --power --keep-netlists"));
  expect_verilators_counts("");
  double total = 0;
  for (const auto& [name, toggles] : kept_toggles()) total += toggles;
  EXPECT_DOUBLE_EQ(figure("energy"), total / pairs);
  EXPECT_EQ(field("energy_unit"), "toggles");
}

TEST_F(Toggles, CountsOfARetimedPipelineOfCellsMatchVerilator) {
  AXFP_NEEDS_OSU018_AND_OPENSTA();
  AXFP_NEEDS_PROGRAM("yosys");
  write_pairs("pairs.csv", pairs);
  ASSERT_TRUE(
      sweeps("mul --format bf16 --mant 4 --stages 2 --retime --operands pairs.csv --power "
             "--liberty osu018 --mappings 1 --keep-netlists"));
  // The library's own Verilog has tables, which Verilator does not take.
  ASSERT_EQ(sh("yosys -q -p 'read_liberty -ignore_miss_func " + osu018 + "; write_verilog cells.v'")
                .status,
            0);
  expect_verilators_counts("cells.v");
  EXPECT_EQ(kept_toggles().at("clk_i"), 2 * pairs);
}

TEST_F(Toggles, FollowTheOperandsOrder) {
  std::string mixed = "a,b\n";
  std::string sorted = mixed;
  for (int k = 0; k < 100; ++k) {
    mixed += k % 2 == 0 ? "1.25,3.5\n" : "-0.75,1.125\n";
    sorted += k < 50 ? "1.25,3.5\n" : "-0.75,1.125\n";
  }
  write("mixed.csv", mixed);
  write("sorted.csv", sorted);
  const std::string design = "mul --format e4m3 --power --mappings 1 --operands ";
  ASSERT_TRUE(sweeps(design + "mixed.csv"));
  const double alternating = figure("energy");
  EXPECT_GT(alternating, 10);
  ASSERT_TRUE(sweeps(design + "sorted.csv"));
  EXPECT_DOUBLE_EQ(figure("energy"), alternating * 2 / 100);
}

TEST_F(Toggles, AreCountedPerOperationInAPackedUnit) {
  ASSERT_TRUE(sweeps("mul --format e5m2 --lanes 1,2 --power --mappings 1"));
  EXPECT_NEAR(figure("energy", 1) / figure("energy", 0), 1, 0.15);
}

/// Each run checks the gates' results, so these show that every unit is retimed and driven rightly.
TEST_F(Toggles, AreCountedForEveryUnit) {
  for (const char* design :
       {"convert --format fp16 --out-format e4m3fn --round stochastic --lanes 2",
        "cosh --format bf16 --algo cr", "mul --format bf16",
        "mul --format e4m3 --live-modes --round up",
        "dot --format e4m3fn --out-format fp16 --terms 2 --align 8 --length 7 --samples 100"}) {
    ASSERT_TRUE(sweeps(std::string{design} +
                       " --stages 3 --retime --power --power-samples 1000 --mappings 1"))
        << design;
    EXPECT_GT(figure("energy"), 10) << design;
  }
  EXPECT_DOUBLE_EQ(figure("energy_per_product"), figure("energy") / 2);
}

TEST_F(Toggles, IncludeTheClocksThatASlowUnitTakes) {
  fs::copy(source_path("tests/dut/rtl"), folder.path());
  write("pairs.csv", "a,b\n1.125,2\n1.375,3\n");
  ASSERT_TRUE(
      sweeps("mul --format e4m3 --dut slow_mul.v --operands pairs.csv --power --keep-netlists"));
  // Two clocks for the handshake, and as many as the first operand's low bits say.
  EXPECT_EQ(kept_toggles().at("clk"), 2 * ((2 + 1) + (2 + 3)));
}

TEST(GateSimulation, RefusesAWrongResult) {
  GateModel and_gate;
  const logic::Bits inputs = and_gate.graph.add_inputs(2);
  const logic::Literal y = and_gate.graph.and_of(inputs[0], inputs[1]);
  and_gate.ports = {{"a", {inputs[0]}}, {"b", {inputs[1]}}, {"y", {y}}};
  and_gate.nets = {{"y", y}};
  Transfers transfers{.operands = {{"a", 0, 1, {0, 1, 1}}, {"b", 0, 1, {1, 0, 1}}},
                      .results = {{"y", 0, 1, {0, 0, 1}}},
                      .is_checked = {true, true, true}};
  EXPECT_EQ(simulate(and_gate, {}, transfers).toggles(), 2);
  transfers.results.front().values[1] = 1;
  EXPECT_THROW(simulate(and_gate, {}, transfers), RtlError);
}

}  // namespace
}  // namespace axfp::test
