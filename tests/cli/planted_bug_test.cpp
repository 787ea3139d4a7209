#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

class PlantedBug : public Cli {
 protected:
  /// Plants a bug, and expects verify to fail and its replay to fail alike. Returns verify's run.
  Reported find(const std::string& design, const std::string& file, const std::string& from,
                const std::string& to, bool is_in_a_stage = true) {
    plant_bug(folder / "my 'rtl'", file, from, to);
    Reported run = with_report("axfp verify " + design + " --rtl-dir \"my 'rtl'\" --junit r.xml");
    EXPECT_EQ(run.status, 1) << run.err;
    EXPECT_THAT(read("r.xml"), HasSubstr("failures=\"1\""));

    EXPECT_THAT(read(run.text("/first_mismatch/waveform")), HasSubstr("$enddefinitions"));
    const std::string command = run.text("/first_mismatch/replay");
    EXPECT_THAT(run.out, HasSubstr(command + '\n'));
    const Reported replay = with_report(command);
    EXPECT_EQ(replay.status, 1) << replay.err;
    if (is_in_a_stage) {
      EXPECT_EQ(replay.at("/first_mismatch/stage"), run.at("/first_mismatch/stage"));
    }
    return run;
  }

  const std::string fp16_mul = "mul --format fp16";
};

TEST_F(PlantedBug, TiesRoundAway) {
  const Reported run = find(fp16_mul, "axfp_pkg.sv", "tail[1] && (tail[2] || tail[0])", "tail[1]");
  EXPECT_NE(run.at("/first_mismatch/results/rtl"), run.at("/first_mismatch/results/model"));
  EXPECT_EQ(run.at("/first_mismatch/stage"), "round");
  EXPECT_THAT(run.text("/first_mismatch/design"), HasSubstr("--round nearest"));
}

TEST_F(PlantedBug, TheCoreLosesItsStickyBit) {
  const Reported run = find(fp16_mul, "axfp_resize.sv", "Sticky != 0", "Sticky > 1");
  EXPECT_EQ(run.at("/first_mismatch/stage"), "core");
  EXPECT_THAT(run.out, HasSubstr("core_q.sig"));
}

TEST_F(PlantedBug, AStalledRegisterIsOverwritten) {
  const Reported run = find(fp16_mul, "axfp_stage.sv", "advance[k] && valid_d[k]", "valid_d[k]");
  EXPECT_EQ(run.at("/first_mismatch/port"), "tag_o");
  EXPECT_THAT(run.text("/first_mismatch/replay"), HasSubstr("--vectors"));
}

TEST_F(PlantedBug, ResetIsSynchronous) {
  const Reported run = find(fp16_mul, "axfp_stage.sv", " or negedge rst_ni", "", false);
  // Only a fault of the handshake, or an assertion, names a port.
  EXPECT_TRUE(run.at("/first_mismatch").as_object().contains("port"));
}

TEST_F(PlantedBug, ALaterStageReadsTheModeFromThePort) {
  plant_bug(folder / "mine", "axfp_mul.sv", "(core_q.direction)", "(decode_d.direction)");
  const Reported run = with_report("axfp verify mul --format fp16 --rtl-dir mine");
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(run.at("/first_mismatch/stage"), "round");
  // One mode is enough: idle ports carry noise.
  EXPECT_EQ(sh("axfp verify mul --format fp16 --round up --rtl-dir mine").status, 1);
}

TEST_F(PlantedBug, BackPressureRepeatsAnOutput) {
  const Reported run =
      find(fp16_mul, "axfp_mul.sv", "assign valid_o = round_valid;",
           "logic stalled; always_ff @(posedge clk_i) stalled <= rst_ni && round_valid && "
           "!ready_i;\n"
           "logic again; always_ff @(posedge clk_i) again <= rst_ni && stalled && ready_i;\n"
           "assign valid_o = round_valid || again && rst_ni;",
           false);
  EXPECT_EQ(run.at("/first_mismatch/port"), "valid_o");
}

TEST_F(PlantedBug, OneLaneIsWrong) {
  EXPECT_THAT(find("mul --format bf16 --lanes 4", "axfp_mul_lanes.sv", ".ftz_i,",
                   ".ftz_i(ftz_i && k != 2),")
                  .out,
              testing::ContainsRegex("lane +2"));
  EXPECT_THAT(sh("axfp verify mul --format bf16 --lanes 4 --engine netlist --rtl-dir my*").out,
              HasSubstr("its lanes differ"));
}

TEST_F(PlantedBug, ACoefficientIsOffByOne) {
  const Reported run = find("cosh", "axfp_cosh_poly.sv", "3EFFFB2F", "3EFFFB2E");
  EXPECT_EQ(run.at("/first_mismatch/stage"), "poly3");
}

TEST_F(PlantedBug, AnAssertionFails) {
  plant_bug(folder / "mine", "axfp_mul.sv", "endmodule",
            "always @(posedge clk_i) assert (!(valid_o && flags_o[4]));\nendmodule");
  const Reported run = with_report("axfp verify mul --format bf16 --rtl-dir mine");
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(run.at("/first_mismatch/port"), "assertion");
  EXPECT_THAT(run.out, HasSubstr("axfp_mul.sv:"));
  EXPECT_TRUE(fs::exists(folder / run.text("/first_mismatch/waveform")));
  EXPECT_TRUE(run.at("/first_mismatch/replay").is_string());
  EXPECT_THAT(run.out, Not(HasSubstr("%Error")));
  EXPECT_EQ(sh("axfp eval mul inf 0 --format bf16 --engine rtl --rtl-dir mine").status, 1);
}

TEST_F(PlantedBug, ASyntaxErrorIsBadInput) {
  plant_bug(folder / "mine", "axfp_round.sv", "endmodule", "endmodul");
  const Finished run = sh("axfp verify mul --rtl-dir mine");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, testing::ContainsRegex("mine/axfp_[a-z_]+.sv:[0-9]+"));
}

}  // namespace
}  // namespace axfp::test
