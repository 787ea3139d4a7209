#include "import/rtl/yosys_tool.hpp"
#include "tests/analysis/cost/cost_fixture.hpp"

namespace axfp::test {
namespace {

using Mapped = CostCli;

TEST_F(Mapped, LibrariesComeInSeveralFilesAndGzipped) {
  AXFP_NEEDS_OSU018_AND_OPENSTA();
  const std::string design = "mul --format e4m3 --stages 1 --mappings 1 --power --liberty ";
  ASSERT_TRUE(sweeps(design + "osu018"));
  const double area = figure("area");
  const double energy = figure("energy");

  const std::string whole = text_of(osu018);
  const std::size_t first = whole.find("\ncell (");
  const std::size_t middle = whole.find("\ncell (FAX1");
  write("flip flops.lib", whole.substr(0, middle) + "\n}\n");
  std::string head = whole.substr(0, first);
  write("gates.lib", head.insert(head.find("osu018_stdcells"), "more_") + whole.substr(middle));
  ASSERT_EQ(sh("gzip gates.lib").status, 0);
  for (const char* files : {"'flip flops.lib' gates.lib.gz", "'flip flops.lib,gates.lib.gz'"}) {
    ASSERT_TRUE(sweeps(design + files));
    EXPECT_EQ(figure("area"), area);
    EXPECT_NEAR(figure("energy") / energy, 1, 1e-3);
  }

  EXPECT_THAT(sweep(design + "gates.lib.gz").err, HasSubstr("gates.lib.gz"));
  EXPECT_THAT(sweep(design + "osu018,gates.lib.gz").err, HasSubstr("both define"));
  const Finished cut =
      sh("head -c 5000 gates.lib.gz >cut.lib.gz; axfp sweep mul --liberty cut.lib.gz --out o");
  EXPECT_EQ(cut.status, 2);
  EXPECT_THAT(cut.err, HasSubstr("unexpected end of file"));
}

TEST_F(Mapped, ADutHasTheLogicOfOutputsWithNoRole) {
  for (const std::string port : {"overflow", "ovf"}) {
    write(port + ".sv", fmt::format(R"(
      module d(input clk, input [7:0] x, y, output reg [7:0] z, output reg {0});
        always @(posedge clk) {{z, {0}}} <= {{x + y - 8'h3C, ^(8'(x * y))}};
      endmodule)",
                                    port));
  }
  for (const std::string options : {"--power --power-samples 64", "--retime"}) {
    ASSERT_TRUE(
        sweeps("mul --format e5m2 --dut overflow.sv,ovf.sv --latency 1 --mappings 1 " + options));
    EXPECT_NEAR(figure("area", 1) / figure("area", 0), 1, 0.1) << options;
  }
}

TEST_F(Mapped, ALatchHasAnArea) {
  write("d.v", R"(module d #(parameter LATCH = 0) (input clk, input [7:0] x, y, output reg [7:0] z);
      reg [7:0] held;
      always @* if (!LATCH || !clk) held = x ^ y;
      always @(posedge clk) z <= held;
    endmodule)");
  ASSERT_TRUE(sweeps("mul --format e5m2 --dut d.v --param LATCH=0,1 --latency 1 --mappings 1"));
  // Each of the eight is a flip-flop of 16 transistors, and a multiplexer of 8 at least.
  EXPECT_GE(figure("area", 1) - figure("area", 0), 8 * (16 + 8));
}

TEST_F(Mapped, ExcludedCellsAreNotUsed) {
  AXFP_NEEDS_OSU018_AND_OPENSTA();
  const std::string design = "mul --format e4m3 --mappings 1 --keep-netlists --liberty ";
  ASSERT_TRUE(sweeps(design + "osu018"));
  EXPECT_THAT(read(kept_folder() + "/netlist.v"),
              AllOf(HasSubstr("OAI21X1"), HasSubstr("NAND3X1")));

  write("cells.lib",
        boost::regex_replace(text_of(osu018), boost::regex{"NAND3X1"}, "sky__lpflow_nand3"));
  ASSERT_TRUE(sweeps(design + "cells.lib --dont-use '?AI*'"));
  EXPECT_THAT(read(kept_folder() + "/netlist.v"),
              AllOf(Not(HasSubstr("OAI")), Not(HasSubstr("lpflow"))));
}

TEST_F(Mapped, ALooserPeriodCostsLessArea) {
  AXFP_NEEDS_OSU018_AND_OPENSTA();
  const std::string design = "mul --format bf16 --mant 4 --liberty osu018 --mappings 1 --period ";
  ASSERT_TRUE(sweeps(design + "100ps"));
  EXPECT_EQ(field("meets_period"), "no");
  const double fastest = figure("fmax_mhz");
  const double area = figure("area");
  ASSERT_TRUE(sweeps(design + "10MHz"));
  EXPECT_EQ(field("meets_period"), "yes");
  EXPECT_EQ(figure("period"), 100'000);
  EXPECT_LT(figure("area"), 0.9 * area);
  EXPECT_LT(figure("fmax_mhz"), 0.9 * fastest);
  ASSERT_TRUE(sweeps(design + fmt::format("{}ns", 1.01e3 / fastest)));
  EXPECT_EQ(field("meets_period"), "yes");
}

TEST_F(Mapped, KeptScriptsMakeTheSameFiguresAgain) {
  AXFP_NEEDS_OSU018_AND_OPENSTA();
  ASSERT_TRUE(
      sweeps("mul --format e5m2 --stages 1 --liberty osu018 --power --mappings 1 --keep-netlists"));
  const std::string netlist = read(kept_folder() + "/netlist.v");
  const Finished run =
      sh(fmt::format("cd {0} && rm netlist.v logic.il && {1} -s logic.ys >&2 && {1} -s map.ys >&2 "
                     "&& sta -exit timing.tcl && sta -exit energy.tcl",
                     kept_folder(), shell_line({find_yosys(context()).value().program})));
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(read(kept_folder() + "/netlist.v"), netlist);
  EXPECT_THAT(run.out, AllOf(HasSubstr("0.000   slack"), Not(HasSubstr("Error"))));
}

TEST_F(Mapped, TheSpreadIsOverShuffledMappings) {
  ASSERT_TRUE(sweeps("mul --format bf16 --mappings 1"));
  const double area = figure("area");
  ASSERT_TRUE(sweeps("mul --format bf16"));
  EXPECT_EQ(figure("area"), area);
  EXPECT_GT(figure("area_spread"), 0);
  EXPECT_LT(figure("area_spread"), 0.15);
}

TEST_F(Mapped, AnFpgaGetsADspBlock) {
  ASSERT_TRUE(
      sweeps("mul --format bf16 --core exact,mitchell --stages 1 --fpga ice40 --mappings 1"));
  EXPECT_EQ(figure("dsps", 0), 1);
  EXPECT_EQ(figure("dsps", 1), 0);
  EXPECT_GT(figure("luts", 1), 20);
  EXPECT_GT(figure("registers", 1), 16);
}

TEST_F(Mapped, RetimingEvensOutTheStagesAndKeepsTheHandshake) {
  const std::string design = "mul --format bf16 --core mbm --stages 4 --mappings 1 --keep-netlists";
  ASSERT_TRUE(sweeps(design));
  const double delay = figure("delay");
  ASSERT_TRUE(sweeps(design + " --retime"));
  EXPECT_LT(figure("delay"), 0.8 * delay);
  const Finished run =
      sh("axfp verify mul --format bf16 --core mbm --round nearest --denorm ftz --random 50000 "
         "--engines "
         "model,rtl "
         "--tie tag_i=0 --dut " +
         kept_folder() + "/netlist.v");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

TEST_F(Mapped, ImpossibleRequestsNameTheCause) {
  write("cleared.v",
        "module cleared(input clk, rst, input [7:0] a, b, output reg [7:0] z);\n"
        "  always @(posedge clk, posedge rst) if (rst) z <= 0; else z <= a + b;\nendmodule\n");
  write("one.lib", "library (one) { cell (INV) { area : 1; } }\n");
  for (const auto& [options, cause] :
       {std::pair{"--period 2ns", "needs --liberty"},
        {"--liberty one.lib --period 2.5", "write 2.5ns"},
        {"--liberty one.lib --period 2,5ns", "takes a time"},
        {"--liberty one.lib --dont-use NAND", "matches no cell"},
        {"--liberty one.lib --dont-use '*;x'", "matches no cell"},
        {"--liberty one.lib", "one.lib"},
        {"--liberty sky130", "neither a file nor an installed library"},
        {"--dont-use INV", "needs --liberty"},
        {"--power --no-area", "--no-area"},
        {"--fpga virtex", "use xc7"},
        {"--dut cleared.v --latency 1 --retime", "--retime needs a pipeline"}}) {
    const Finished run = sweep(std::string{"mul --format e4m3 "} + options);
    EXPECT_EQ(run.status, 2) << options;
    EXPECT_THAT(run.err, HasSubstr(cause)) << options;
  }
  EXPECT_THAT(sh("axfp lut info --core mbm --mant 3 --power").err, HasSubstr("--core-rtl"));
}

}  // namespace
}  // namespace axfp::test
