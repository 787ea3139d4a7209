#include "sim/engines/systemc_engine.hpp"
#include "sim/systemc_worker.hpp"
#include "sim/verilator/vcd_reader.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

class SystemC : public Cli {
  void SetUp() override { AXFP_NEEDS(context().find_shipped(systemc_worker), "SystemC"); }
};

TEST_F(SystemC, ModulesMatchTheModelInEveryClock) {
  for (const char* words :
       {"mul --format fp64", "mul --format fp16 --stages 0",
        "mul --format bf16 --lut mbm_6.bin --stages 8",
        "mul --format e4m3fn --out-format fp64 --lanes 32", "cosh",
        "cosh --format tf32 --lanes 2 --stages 0",
        "mul --format e4m3fnuz --round all --overflow saturate",
        "convert --out-format e2m1fn --stages 0",
        "convert --out-format bf16 --round stochastic --random-bits 32 --lanes 4"}) {
    const Design design = design_of(words);
    EXPECT_TRUE(agrees_with_model(*make_systemc_engine(design, context()), design, 10'000));
  }
}

TEST_F(SystemC, DotsPortsMayHaveAnyWidth) {
  for (const std::string design : {"--stages 0", "--format bf16 --terms 32 --align 20 --lanes 8"})
    EXPECT_EQ(sh("axfp verify dot --engine systemc --random 1000 " + design).status, 0) << design;
}

TEST_F(SystemC, RunsVectorFilesWithSeveralDesigns) {
  const std::string cases =
      "@ mul --format fp16\n3E00 4000 4200 00\n@ cosh --format bf16\n0000 3F80 00\n";
  write("v.txt", cases);
  const Finished run = sh("axfp eval --vectors v.txt --engine systemc");
  EXPECT_EQ(run.out, cases);
  EXPECT_EQ(run.err, "");
  EXPECT_EQ(sh("axfp verify --vectors v.txt --engine systemc").status, 0);
}

TEST_F(SystemC, OneWaveformShowsTheModelAndAFaultyRtl) {
  plant_bug(folder / "mine", "axfp_pkg.sv", "tail[1] && (tail[2] || tail[0])", "tail[1]");
  const std::string wave =
      "axfp wave mul --format fp16 --lanes 8 --engine systemc --rtl-dir mine --out w.vcd ";
  EXPECT_EQ(sh(wave + "--round up --random 5000 --stalls").status, 0);
  const Finished run = sh(wave + "0x3C03 0x3E00");
  EXPECT_EQ(run.status, 1) << run.err;
  EXPECT_THAT(run.out, HasSubstr("first in clock 4"));
  const VcdFile vcd{folder / "w.vcd"};
  EXPECT_EQ(vcd.sample("TOP.side_by_side.axfp_mul_lanes.g_lane[0].u_unit.result_o", 40)->value,
            0x3E05U);
  EXPECT_EQ(vcd.sample("TOP.side_by_side.model_valid_o", 40)->value, 1U);
  EXPECT_EQ(vcd.sample("TOP.side_by_side.model_flags_o", 40)->value, flag::inexact);
  EXPECT_THAT(read("w.gtkw"), HasSubstr("TOP.side_by_side.model_result_o[127:0]"));
}

}  // namespace
}  // namespace axfp::test
