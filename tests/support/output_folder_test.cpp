#include <fmt/format.h>

#include "support/folder_lock.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

class OutFolder : public Cli {
 protected:
  /// Every file's name and content, the hidden ones too.
  std::string contents() const { return sh("cd o && find . -type f | sort | xargs md5sum").out; }

  void expect_untouched_by(const std::string& command) const {
    const std::string before = contents();
    EXPECT_EQ(sh(command).status, 2) << command;
    EXPECT_EQ(contents(), before) << command;
  }

  const std::string sweep = "axfp sweep mul --format e5m2 --no-verify --out o ";
  const std::string search =
      "axfp search mul --format e5m2 --no-area --chains 2 --evaluations 1 --out o ";
  const std::string coverage =
      "axfp verify mul --format e2m1 --random 100 --engines model,cpu --coverage --out o ";
  const std::string export_mul = "axfp export mul --format e2m1 --no-area --out o ";
};

TEST_F(OutFolder, AnEditedFileIsReplacedOnlyByForce) {
  for (const auto& [command, file] : {std::pair{sweep + "--no-area ", "o/sweep.csv"},
                                      {sweep + "--no-area ", "o/sweep.json"},
                                      {sweep + "--no-area ", "o/report.html"},
                                      {search, "o/search.json"},
                                      {coverage, "o/bins.csv"}}) {
    ASSERT_EQ(sh(fmt::format("{0} && {0}", command)).status, 0) << command;
    const std::string written = read(file);
    write(file, written + '\n');
    expect_untouched_by(command);
    EXPECT_EQ(sh(command + "--force").status, 0);
    EXPECT_THAT(read(file), Not(testing::EndsWith("\n\n")));
  }
}

TEST_F(OutFolder, ARefusedSweepChangesNothingHoweverLate) {
  write("r.v",
        R"(module r #(parameter RESET = 0) (input clk, rst, input [7:0] a, b, output reg [7:0] z);
      always @(posedge clk or posedge rst) if (rst) z <= 0; else z <= a ^ b;
    endmodule)");
  ASSERT_EQ(sh(sweep + "--no-area --core exact,mbm && echo mine >>o/table.md").status, 0);
  for (const char* options : {"--core typo", "--no-such-option", "--baseline drum",
                              "--core drum --dut r.v --latency 1 --retime --mappings 1 --jobs 1"}) {
    expect_untouched_by(sweep + "--force " + options);
  }
}

TEST_F(OutFolder, RtlThatFailsLeavesNoEarlierSweep) {
  write("x.v", "module x(input [7:0] a, b, output [7:0] z); assign z = a[0] ? 8'bx : b; endmodule");
  ASSERT_EQ(sh(sweep + "--no-area").status, 0);
  EXPECT_EQ(sh(sweep + "--no-area --dut x.v").status, 1);
  EXPECT_EQ(sh("grep -rl exact o/plots o/table.md o/table.tex").out, "");
  EXPECT_THAT(read("o/sweep.json"), HasSubstr(R"("verified":"failed")"));
}

TEST_F(OutFolder, ForceRemovesTheNetlistsOfASweepThatDidNotFinish) {
  // The first row is done before the second is found to have a reset, which --retime refuses.
  write("r.v", R"(module r(input clk, rst, input [7:0] a, b, output reg [7:0] z);
      always @(posedge clk or posedge rst) if (rst) z <= 0; else z <= a ^ b;
    endmodule)");
  const std::string options = "--core drum --dut r.v --latency 1 --retime --mappings 1 --jobs 1";
  ASSERT_EQ(sh(sweep + "--keep-netlists " + options).status, 2);
  ASSERT_TRUE(fs::exists(folder / "o/netlists"));
  ASSERT_EQ(sh(sweep + "--no-area --force").status, 0);
  EXPECT_FALSE(fs::exists(folder / "o/netlists"));
}

TEST_F(OutFolder, FilesWithNoRecordAreKeptAside) {
  ASSERT_EQ(sh(sweep + "--no-area && rm o/.axfp-sweep && echo mine >>o/sweep.csv").status, 0);
  const std::string edited = read("o/sweep.csv");
  EXPECT_EQ(sh(sweep + "--no-area").status, 0);
  EXPECT_EQ(read("o/previous/sweep.csv.1"), edited);
}

TEST_F(OutFolder, ForceRemovesAllOfAnEarlierExportAndNothingElse) {
  const std::string mine = "echo mine | tee o/rtl/first_wrapper.sv >o/second_7.bin && ";
  ASSERT_EQ(sh(export_mul + "--name second && " + mine + "mv o wanted").status, 0);
  for (const std::string record : {"", "rm o/.axfp-export && "}) {
    ASSERT_EQ(
        sh(fmt::format("rm -rf o && {}--name first && {}{}true", export_mul, mine, record)).status,
        0);
    expect_untouched_by(export_mul + "--name second");
    expect_untouched_by(export_mul + "--name second --force --lut missing_3.bin");
    ASSERT_EQ(sh(export_mul + "--name second --force").status, 0);
    EXPECT_EQ(sh("diff -r o wanted").out, "") << record;
  }
}

TEST_F(OutFolder, ForceRemovesStaleCoresAndNetlists) {
  ASSERT_EQ(sh(search + "--name first && " + search + "--name second && ls o/first*").status, 0);
  ASSERT_EQ(sh(search + "--name second --force").status, 0);
  EXPECT_NE(sh("ls o/first*").status, 0);

  const std::string keep = sweep + "--mappings 1 --keep-netlists --core ";
  ASSERT_EQ(sh(keep + "mbm && " + keep + "lmul && cd o/netlists/*mbm* && echo mine >notes").status,
            0);
  ASSERT_EQ(sh(keep + "lmul --force").status, 0);
  EXPECT_EQ(sh("ls o/netlists/*mbm*").out, "notes\n");
  EXPECT_EQ(sh("ls o/netlists/*lmul*/netlist.v o/second*.v").status, 0);
}

TEST_F(OutFolder, IsLockedAgainstASecondRun) {
  ASSERT_EQ(sh(sweep + "--no-area").status, 0);
  const FolderLock other_run{folder / "o"};
  for (const std::string& command : {sweep + "--no-area ", search, coverage, export_mul})
    expect_untouched_by(command + "--force");
}

TEST_F(OutFolder, ARecordCannotNameFilesOutsideTheFolder) {
  ASSERT_EQ(sh(sweep +
               "--no-area && cp o/sweep.csv mine && sed -i 's| sweep.csv| ../mine|' o/.axfp-sweep")
                .status,
            0);
  EXPECT_EQ(sh(sweep + "--no-area --force && ls mine").status, 0);
}

}  // namespace
}  // namespace axfp::test
