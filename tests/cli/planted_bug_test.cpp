#include <boost/json/parse.hpp>

#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

class PlantedBug : public Cli {
 protected:
  /// Expects verify to fail and its replay to fail alike, and returns the report.
  std::string find(const std::string& design, const std::string& file, const std::string& from,
                   const std::string& to, bool is_in_a_stage = true) {
    plant_bug(folder / "my 'rtl'", file, from, to);
    const Finished run =
        sh("axfp verify " + design + " --rtl-dir \"my 'rtl'\" --json r.json --junit r.xml");
    EXPECT_EQ(run.status, 1) << run.err;
    EXPECT_THAT(read("r.xml"), HasSubstr("failures=\"1\""));

    const auto mismatch = boost::json::parse(read("r.json")).at("first_mismatch");
    const auto text = [&](const char* key) { return std::string{mismatch.at(key).as_string()}; };
    EXPECT_THAT(read(text("waveform")), HasSubstr("$enddefinitions"));
    EXPECT_THAT(run.out, HasSubstr(text("replay") + '\n'));
    const Finished replay = sh(text("replay"));
    EXPECT_EQ(replay.status, 1) << replay.err;
    if (is_in_a_stage) {
      EXPECT_THAT(replay.out, HasSubstr(text("stage") + " is the first to differ"));
    }
    return run.out;
  }

  const std::string fp16_mul = "mul --format fp16";
};

TEST_F(PlantedBug, TiesRoundAway) {
  EXPECT_THAT(find(fp16_mul, "axfp_pkg.sv", "tail[1] && (tail[2] || tail[0])", "tail[1]"),
              AllOf(HasSubstr(" against rtl"), HasSubstr("round is the first"),
                    HasSubstr("--round nearest")));
}

TEST_F(PlantedBug, TheCoreLosesItsStickyBit) {
  EXPECT_THAT(find(fp16_mul, "axfp_resize.sv", "Sticky != 0", "Sticky > 1"),
              AllOf(HasSubstr("core is the first"), HasSubstr("core_q.sig: model")));
}

TEST_F(PlantedBug, AStalledRegisterIsOverwritten) {
  EXPECT_THAT(find(fp16_mul, "axfp_stage.sv", "advance[k] && valid_d[k]", "valid_d[k]"),
              AllOf(HasSubstr("in the handshake"), HasSubstr("tag_o"), HasSubstr("--vectors")));
}

TEST_F(PlantedBug, ResetIsSynchronous) {
  EXPECT_THAT(find(fp16_mul, "axfp_stage.sv", " or negedge rst_ni", "", false),
              testing::ContainsRegex("in the handshake|its own assertion"));
}

TEST_F(PlantedBug, ALaterStageReadsTheModeFromThePort) {
  plant_bug(folder / "mine", "axfp_mul.sv", "(core_q.direction)", "(decode_d.direction)");
  const Finished run = sh("axfp verify mul --format fp16 --rtl-dir mine");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, HasSubstr("round is the first"));
  // One mode is enough: idle ports carry noise.
  EXPECT_EQ(sh("axfp verify mul --format fp16 --round up --rtl-dir mine").status, 1);
}

TEST_F(PlantedBug, BackPressureRepeatsAnOutput) {
  EXPECT_THAT(
      find(fp16_mul, "axfp_mul.sv", "assign valid_o = round_valid;",
           "logic stalled; always_ff @(posedge clk_i) stalled <= rst_ni && round_valid && "
           "!ready_i;\n"
           "logic again; always_ff @(posedge clk_i) again <= rst_ni && stalled && ready_i;\n"
           "assign valid_o = round_valid || again && rst_ni;",
           false),
      HasSubstr("valid_o"));
}

TEST_F(PlantedBug, OneLaneIsWrong) {
  EXPECT_THAT(find("mul --format bf16 --lanes 4", "axfp_mul_lanes.sv", ".ftz_i,",
                   ".ftz_i(ftz_i && k != 2),"),
              HasSubstr("lane        2"));
  EXPECT_THAT(sh("axfp verify mul --format bf16 --lanes 4 --engine netlist --rtl-dir my*").out,
              HasSubstr("its lanes differ"));
}

TEST_F(PlantedBug, ACoefficientIsOffByOne) {
  EXPECT_THAT(find("cosh", "axfp_cosh_poly.sv", "3EFFFB2F", "3EFFFB2E"),
              HasSubstr("poly3 is the first"));
}

TEST_F(PlantedBug, AnAssertionFails) {
  plant_bug(folder / "mine", "axfp_mul.sv", "endmodule",
            "always @(posedge clk_i) assert (!(valid_o && flags_o[4]));\nendmodule");
  const Finished run = sh("axfp verify mul --format bf16 --rtl-dir mine");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, AllOf(HasSubstr("assertion   axfp_mul.sv:"), HasSubstr(".vcd"),
                             HasSubstr("replay"), Not(HasSubstr("%Error"))));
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
