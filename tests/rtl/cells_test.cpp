#include <fmt/core.h>

#include "axfp/fp_control.hpp"
#include "support/text.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

using Cells = Cli;

TEST_F(Cells, FpControlDecodesEveryWordAsTheModelDoes) {
  const std::vector<std::pair<Format, Format>> units{
      {e4m3fn, e4m3fn},   {fp16, fp16}, {{8, 8}, {8, 8}}, {fp32, fp32},
      {{8, 24}, {8, 24}}, {fp64, fp64}, {bf16, fp32}};
  std::string instances;
  std::string prints;
  std::string wanted;
  for (std::size_t k = 0; k < units.size(); ++k) {
    instances += fmt::format(
        "logic [2:0] rm{0}; logic ftz{0}, bad{0};\n"
        "axfp_fp_control #({1}, {2}) u{0} (word[7:0], rm{0}, ftz{0}, bad{0});\n",
        k, units[k].first.width(), units[k].second.width());
    prints += fmt::format(
        "if (bad{0} === 1) $display(\"illegal\"); else $display(rm{0}, ftz{0}, bad{0});\n", k);
  }
  for (std::uint64_t word = 0; word < 256; ++word) {
    for (const auto& [in, out] : units) {
      try {
        const Mode mode = FpControl::checked(word).mode(in, out);
        wanted += fmt::format("{}{:d}0\n", static_cast<int>(mode.rounding), mode.flushes());
      } catch (const std::invalid_argument&) {
        wanted += "illegal\n";
      }
    }
  }
  write("tb.sv", fmt::format("module tb; int word;\n{}initial for (word = 0; word < 256; word++) "
                             "begin #1;\n{}end\nendmodule\n",
                             instances, prints));
  AXFP_NEEDS_PROGRAM("iverilog");
  const Finished run = sh("iverilog -g2012 tb.sv " +
                          shell_line({source_path("rtl/axfp_fp_control.sv")}) + " && vvp a.out");
  EXPECT_EQ(run.out, wanted) << run.err;
}

TEST_F(Cells, TheStageIsProved) {
  const Finished run = sh(shell_line({source_path("scripts/prove-stage")}));
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, HasSubstr("Depth = 8"));
}

TEST_F(Cells, TheProofFailsOnFaultyStages) {
  int number = 0;
  for (const auto& [from, to] : std::vector<std::pair<std::string, std::string>>{
           {"advance[k] && valid_d[k]", "valid_d[k]"},
           {"(advance & valid_d) | (~advance & valid_q)", "advance & valid_d"},
           {"(advance & valid_d) | (~advance & valid_q)", "valid_d | valid_q"},
           {"ready_o = advance[0]", "ready_o = 1'b1"},
           {"valid_q <= '0", "valid_q <= valid_q & Depth'(1)"}}) {
    const std::string copy = std::to_string(number++);
    plant_bug(folder / copy, "axfp_stage.sv", from, to);
    EXPECT_THAT(sh(shell_line({source_path("scripts/prove-stage"), copy, "3"})).err,
                HasSubstr("proof did fail"))
        << to;
  }
}

TEST_F(Cells, TheSamePropertiesAreAssertedInSimulation) {
  // The last bit of the first register changes no product of zeros, so no port shows this.
  plant_bug(folder / "mine", "axfp_stage.sv", "<= data_d[k*Width+:Width];",
            "<= data_d[k*Width+:Width] ^ Width'(Width > 45);");
  const Reported run = with_report("axfp verify mul --format fp16 0 0 --rtl-dir mine");
  EXPECT_EQ(run.at("/first_mismatch/port"), "assertion");
  EXPECT_THAT(run.out, HasSubstr("axfp_stage_checks.sv:"));
}

}  // namespace
}  // namespace axfp::test
