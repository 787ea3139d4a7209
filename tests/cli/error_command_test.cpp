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

TEST_F(Operands, ThatLookLikeBitsAreSaidToBeDecimals) {
  EXPECT_THAT(sh("axfp eval mul 3E00 4000").err,
              AllOf(HasSubstr("3E00 is read as the decimal number 3;"), HasSubstr("write 0x4000")));
  EXPECT_THAT(sh("axfp eval mul 3C00 1").err, HasSubstr("starts with 0x, as in 0x3C00"));
  EXPECT_EQ(sh("axfp eval mul 300 1e-5").err, "");
}

TEST_F(Operands, AndLimitsTakeNoDecimalComma) {
  for (const char* command : {"eval mul 1,5 2", "sweep mul --max-mred 0,03 --out o"}) {
    const Finished run = sh(std::string{"axfp "} + command);
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr(" point")) << command;
  }
  EXPECT_THAT(sh("axfp eval mul --lanes 2 1,5 2").err, HasSubstr("a value for each lane"));
}

}  // namespace
}  // namespace axfp::test
