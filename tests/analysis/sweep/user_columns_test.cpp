#include "tests/analysis/sweep/sweep_command.hpp"

namespace axfp::test {
namespace {

class UserColumnFile : public SweepCommand {
 protected:
  const std::string rows = "mul --format bf16 --core exact,mbm --mant 6,7 ";

  void expect_file_refused(const std::string& text, const std::string& message) const {
    write("mine.csv", text);
    expect_early_refusal(rows + "--column mine.csv", message);
  }
};

TEST_F(UserColumnFile, MayBeSweepCsvWithAColumnAdded) {
  ASSERT_EQ(error_only(rows + "--baseline exact,mant=7").status, 0);
  sh("awk '{ print $0 \",\" (NR == 1 ? \"accuracy\" : NR) }' o/sweep.csv >o/mine.csv");
  const Finished run = error_only(rows + "--baseline exact,mant=7 --column o/mine.csv");
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(read("o/sweep.csv"), read("o/mine.csv"));
  EXPECT_THAT(run.out, HasSubstr("accuracy  verified"));
  EXPECT_THAT(read("o/table.md"), HasSubstr("| accuracy |"));
  EXPECT_THAT(read("o/plots/accuracy-vs-mant.svg"), HasSubstr("mbm M=7: 7, 5"));
}

TEST_F(UserColumnFile, IsReadAsSpreadsheetsSaveIt) {
  for (const char* text :
       {"core,mant,top 1\nmbm,7,0.912\n",
        "\xEF\xBB\xBF\"Core\";\"M\";\"top 1\";\r\n;;;\r\nMBM;7,0;0,912;\r\n",
        "Results, March\n\nformat\tcore\tmant\ttop 1\nbfloat16\tmbm\t7\t91.2%\nbf16\tmbm\t6\t#N/A",
        ",core,mant,remark,top 1\n0, mbm, 7.0,\"a \"\"b\"\",\nc\", 9.12E-01\n1,exact,7\n"}) {
    write("mine.csv", text);
    ASSERT_EQ(error_only(rows + "--column mine.csv").status, 0) << text;
    EXPECT_DOUBLE_EQ(figure(3, "top 1"), 0.912) << text;
    EXPECT_TRUE(field(2, "top 1").is_null()) << text;
  }
  EXPECT_EQ(field(3, "remark"), "a \"b\",\nc");
}

TEST_F(UserColumnFile, SaysWhatItLeftOut) {
  write("mine.csv", "core,area,loss\nexact,1,2.5\nmbm,1,diverged\nmbn,1,3\n");
  EXPECT_THAT(
      error_only(rows + "--column mine.csv").err,
      AllOf(HasSubstr("is not read: area"), HasSubstr("line 4: core is exact or mbm, not 'mbn'"),
            HasSubstr("no column mant"), HasSubstr("mine.csv:3: 'diverged' is no number")));
  EXPECT_EQ(figure(0, "loss"), 2.5);
  EXPECT_EQ(figure(1, "loss"), 2.5);
  EXPECT_TRUE(field(0, "area").is_null());
}

TEST_F(UserColumnFile, IsRefusedIfItCouldBeMisread) {
  expect_file_refused("design,loss\nmbm,1\n", "a header such as core,mant,accuracy");
  expect_file_refused("core,area\nmbm,1\n", "mine.csv:1: no column is your own");
  expect_file_refused("core,loss\ndrum,1\n", "no line fits a row of this sweep. See line 2");
  expect_file_refused("core,loss\nmbm,1\nmbm,2\n", "mine.csv:3: this line and line 2");
  expect_file_refused("core,loss\nmbm,0,9\n", "mine.csv:2: 3 cells under 2 headings");
  expect_file_refused("core,loss\nmbm,\"1,234\"\n", "the ',' in 1,234");
  expect_file_refused("core;loss\nexact;0,5\nmbm;1.234\n", "the '.' in 1.234");
  expect_file_refused("core,loss,loss\nmbm,1,2\n", "already a column 'loss'");
  write("mine.csv", "core,loss\nmbm,1\n");
  expect_early_refusal(rows + "--column mine.csv --lower-is-better los", "takes 'loss', not 'los'");
}

}  // namespace
}  // namespace axfp::test
