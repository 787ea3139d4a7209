#include <boost/json.hpp>

#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

using ErrorCommand = Cli;

TEST_F(ErrorCommand, ReportsOnTheUsersOperandsAsASweepDoes) {
  // Mitchell's 1.5 x 1.5 is 2, which is a ninth, or 16 ulp, below 2.25. 1 x 1 is exact.
  write("pairs.txt", "1.5 1.5\n1 1\n");
  const std::string options = " mul --format bf16 --core mitchell --operands pairs.txt ";
  ASSERT_EQ(sh("axfp error" + options + "--json e.json").status, 0);
  const boost::json::value report = boost::json::parse(read("e.json"));
  EXPECT_EQ(report.at("schema"), "axfp-error");
  EXPECT_NEAR(report.at("bias").to_number<double>(), -1.0 / 18, 1e-12);
  EXPECT_EQ(report.at("max_ulp").to_number<double>(), 16);

  ASSERT_EQ(sh("axfp sweep" + options + "--no-area --no-verify --out o").status, 0);
  const boost::json::value row = boost::json::parse(read("o/sweep.json")).at("rows").at(0);
  for (const char* key : {"bias", "mred", "max_rel", "max_ulp", "std", "worst_a", "measured"})
    EXPECT_EQ(report.at(key), row.at(key)) << key;
}

TEST_F(ErrorCommand, CoversAllExponentsOfADutUnlessTheyDoNotMatter) {
  // Mitchell's multiplier. With CUT it loses the fraction of an a that is below 1/4.
  write("d.v", R"(module d #(parameter CUT = 0) (input [7:0] a, b, output [7:0] z);
      wire [6:0] kept = CUT && a[6:3] < 5 ? a[6:0] & 7'h78 : a[6:0];
      wire [8:0] sum = kept + b[6:0] - 9'h38;
      assign z = {a[7] ^ b[7], sum[6:0]};
    endmodule)");
  const auto report_of = [&](const std::string& options) {
    EXPECT_EQ(sh("axfp error mul --format e4m3 --json e.json " + options).status, 0);
    return boost::json::parse(read("e.json"));
  };
  const boost::json::value even = report_of("--dut d.v");
  EXPECT_EQ(even.at("exponents_matter"), false);
  EXPECT_EQ(even.at("mred"), report_of("--core mitchell").at("mred"));

  const boost::json::value cut = report_of("--dut d.v --param CUT=1");
  EXPECT_EQ(cut.at("exponents_matter"), true);
  EXPECT_GE(cut.at("max_rel").to_number<double>(), 1 - 1 / 1.875);
  ASSERT_EQ(sh("axfp sweep mul --format e4m3 --dut d.v --param CUT=1 --no-area --out o").status, 0);
  EXPECT_EQ(boost::json::parse(read("o/sweep.json")).at("rows").at(0).at("mred"), cut.at("mred"));
}

TEST_F(ErrorCommand, CoversTheNegativeInputsOfACoshThatIsNotEven) {
  write("d.v",
        "module d(input [7:0] a, output [7:0] z); assign z = a[7] ? 8'h58 : 8'h38; endmodule");
  ASSERT_EQ(sh("axfp error cosh --format e4m3 --dut d.v --json e.json").status, 0);
  // It gives 16 for cosh(-0).
  EXPECT_EQ(boost::json::parse(read("e.json")).at("max_rel").to_number<double>(), 15);
}

TEST_F(ErrorCommand, ShowsASmallErrorInDigits) {
  // (1 + 2^-10)^2 loses 2^-20, which is 2^-10 ulp.
  write("pairs.txt", "0x1.004p0 0x1.004p0\n");
  EXPECT_THAT(sh("axfp error mul --format fp16 --operands pairs.txt").out,
              HasSubstr("0.000977 at"));
}

TEST_F(ErrorCommand, HasALimitOfSamplesAndMemoryThatDoesNotGrowWithThem) {
  EXPECT_THAT(sh("axfp error mul --samples 99999999999999").err, HasSubstr("out of range"));
  const auto peak_kilobytes = [&](const std::string& samples) {
    return std::stol(sh("axfp error mul --engine cpu --jobs 1 --samples " + samples +
                        " & sleep 1; awk '/VmHWM/ {print $2}' /proc/$!/status; kill $!")
                         .out);
  };
  EXPECT_LT(peak_kilobytes("0x10000000000"), peak_kilobytes("0x400000000") + 16'000);
}

using Operands = Cli;

TEST_F(Operands, ADecimalThatLooksLikeABitPatternGetsANotice) {
  EXPECT_THAT(sh("axfp eval mul 3E00 4000").err,
              AllOf(HasSubstr("3E00 is read as the decimal number 3;"), HasSubstr("write 0x4000")));
  EXPECT_THAT(sh("axfp eval mul 3C00 1").err, HasSubstr("starts with 0x, as in 0x3C00"));
  EXPECT_EQ(sh("axfp eval mul 300 1e-5").err, "");
}

TEST_F(Operands, ADecimalCommaIsRefusedInOperandsAndLimits) {
  for (const char* command : {"eval mul 1,5 2", "sweep mul --max-mred 0,03 --out o"}) {
    const Finished run = sh(std::string{"axfp "} + command);
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr(" point")) << command;
  }
  EXPECT_THAT(sh("axfp eval mul --lanes 2 1,5 2").err, HasSubstr("a value for each lane"));
}

}  // namespace
}  // namespace axfp::test
