#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

/// The plan and the unit lie in folders of their own, neither of which is the working one.
class DutPlan : public Cli {
 protected:
  DutPlan() { write("plans/rtl/small_mul.v", text_of(source_path("tests/dut/rtl/small_mul.v"))); }

  void write_plan(const std::string& job) const {
    write("plans/p.plan", job + " --format e4m3 --dut rtl/small_mul.v\n");
  }

  Finished run(const std::string& job, const std::string& options = "") const {
    write_plan(job);
    return sh(regress + options);
  }

  const std::string regress = "axfp regress plans/p.plan --against cpu ";
  const std::string other_nan = "verify mul --exhaustive --engines netlist-cpu --param NAN=255 ";
};

TEST_F(DutPlan, ALineSetsItsMatchRuleAndAResumeNoticesAChange) {
  EXPECT_EQ(run(other_nan + "--nan any").status, 0);
  EXPECT_EQ(run(other_nan, "--resume").status, 1);
  // 2 of the 256 operands are zeros.
  write_plan("verify mul --exhaustive --engines rtl,netlist-cpu --ignore zero");
  const Reported both = with_report(regress);
  EXPECT_EQ(both.status, 0);
  EXPECT_EQ(both.at("/jobs/0/ignored"), 1020);
  EXPECT_EQ(both.at("/jobs/1/ignored"), 1020);
}

TEST_F(DutPlan, AFolderIsOneDesign) {
  write("plans/rtl/top.sv",
        "module top(input [7:0] a, b, output [7:0] z); assign z = a ^ b; endmodule\n");
  write("plans/p.plan", "verify mul --format e4m3 --engines netlist-cpu --dut rtl --top top\n");
  EXPECT_EQ(sh(regress).status, 1);
}

TEST_F(DutPlan, AResumeNoticesAnEdit) {
  EXPECT_EQ(run(other_nan + "--nan any").status, 0);
  sh("sed -i 's/WRONG_SIGN = 0/WRONG_SIGN = 1/' plans/rtl/small_mul.v");
  EXPECT_EQ(run(other_nan + "--nan any", "--resume").status, 1);
}

TEST_F(DutPlan, NoJobPassesWithoutRunningTheDut) {
  EXPECT_THAT(run("verify mul --engines model").err, HasSubstr("would not run the --dut"));
  EXPECT_EQ(run("digest mul --param WRONG_SIGN=1").status, 1);
  const Finished ignored = run("verify mul --range 0:256 --ignore zero");
  EXPECT_EQ(ignored.status, 2);
  EXPECT_THAT(ignored.out, HasSubstr("leaves out every operation"));
}

TEST_F(DutPlan, NoReportReplacesItsSource) {
  EXPECT_THAT(run("verify mul", "--json plans/rtl/small_mul.v").err, HasSubstr("this run reads"));
}

}  // namespace
}  // namespace axfp::test
