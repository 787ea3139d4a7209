#include <boost/json/parse.hpp>

#include "support/process.hpp"
#include "support/text.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

class SweepCommand : public Cli {
 protected:
  Finished sweep(const std::string& options) const {
    return sh("axfp sweep " + options + " --out o");
  }
  Finished error_only(const std::string& options) const {
    return sweep(options + " --no-area --no-verify");
  }
  boost::json::value data() const { return boost::json::parse(read("o/sweep.json")); }
  boost::json::value field(std::size_t row, const char* key) const {
    return data().at("rows").at(row).at(key);
  }
  double figure(std::size_t row, const char* key) const {
    return field(row, key).to_number<double>();
  }
};

TEST_F(SweepCommand, MeasuresTheKnownErrors) {
  ASSERT_EQ(error_only("mul --format bf16 --core mitchell,mbm,acc,exact").status, 0);
  EXPECT_NEAR(figure(0, "mred"), 0.038485, 5e-7);
  EXPECT_NEAR(figure(0, "max_rel"), 0.111111, 5e-7);
  EXPECT_NEAR(figure(1, "mred"), 0.026932, 5e-7);
  EXPECT_NEAR(figure(1, "bias"), 0.004469, 5e-7);
  EXPECT_EQ(figure(1, "max_rel"), 0.09375);
  EXPECT_NEAR(figure(2, "mred"), 0.002710, 5e-7);
  EXPECT_EQ(figure(3, "misrounded"), 0);
  EXPECT_EQ(field(3, "verified"), "no");
  EXPECT_TRUE(field(3, "area").is_null());
}

TEST_F(SweepCommand, SkipsWhatDoesNotExistAndSaysWhatItSampled) {
  const Finished run =
      error_only("mul --format bf16,fp32 --mant 7..8,7 --round up,down --samples 1000");
  EXPECT_THAT(run.err, HasSubstr("skipped 2 combinations in bf16"));
  EXPECT_THAT(run.out, AllOf(HasSubstr("all 2^14 pairs"), HasSubstr("a sample of 1,000"),
                             HasSubstr("Power is not measured")));
  EXPECT_EQ(data().at("rows").as_array().size(), 6U);
  EXPECT_TRUE(field(0, "mred_ci95").is_null());
  EXPECT_GT(figure(5, "mred_ci95"), 0);
}

TEST_F(SweepCommand, NamesTheSmallestDesignWithinTheBudget) {
  const Finished run = sweep("mul --format bf16 --core exact,mitchell --mant 2,7 --max-mred 0.04");
  EXPECT_THAT(run.out, HasSubstr("Smallest with mred <= 0.04: mitchell, M = 7"));
  EXPECT_LT(figure(3, "area"), figure(1, "area") / 2);
  EXPECT_EQ(field(3, "verified"), "yes");

  // A row's command gives that row again.
  ASSERT_EQ(sh(std::string{field(3, "command").as_string()}).status, 0);
  EXPECT_EQ(split(read("o/row/sweep.csv"), '\n').at(1).substr(0, 200),
            split(read("o/sweep.csv"), '\n').at(4).substr(0, 200));

  const double fixed = figure(3, "area");
  EXPECT_THAT(
      sweep("mul --format bf16 --core mitchell --live-modes --stages 0,2 --no-verify --max-ulp 1")
          .out,
      HasSubstr("No design has"));
  EXPECT_GT(figure(0, "area"), fixed);
  EXPECT_GT(figure(1, "area"), figure(0, "area"));
  EXPECT_LT(figure(1, "delay"), figure(0, "delay"));
}

TEST_F(SweepCommand, UsesALibertyFile) {
  const fs::path library = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib";
  AXFP_NEEDS(fs::exists(library), "qflow-tech-osu018");
  ASSERT_EQ(sweep("mul --format bf16 --mant 2,7 --no-verify --liberty " + library.string()).status,
            0);
  EXPECT_EQ(field(0, "delay_unit"), "ps");
  EXPECT_GT(figure(0, "delay"), 100);
  EXPECT_GT(figure(1, "area"), figure(0, "area"));
}

TEST_F(SweepCommand, MeasuresErrorWithoutYosys) {
  const Finished run = sh(
      "axfp=$(which axfp); AXFP_YOSYS=none \"$axfp\" sweep mul --format e5m2 --no-verify --cache "
      "c --out o");
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, HasSubstr("there is no Yosys"));
  EXPECT_EQ(figure(0, "max_ulp"), 0.5);
}

TEST_F(SweepCommand, ShowsNoFiguresForWrongRtl) {
  plant_bug(folder / "mine", "axfp_core.sv", "<< Mant) >> 6", "<< Mant) >> 5");
  EXPECT_EQ(sweep("mul --format bf16 --core mbm,mitchell --rtl-dir mine --no-area").status, 1);
  EXPECT_EQ(field(0, "verified"), "failed");
  EXPECT_TRUE(field(0, "mred").is_null());
  EXPECT_EQ(field(1, "verified"), "yes");
}

TEST_F(SweepCommand, ResumesAfterAKill) {
  const std::string command =
      "axfp sweep mul --mant 5..8 --samples 30000000 --engine model --no-area --no-verify --jobs 1 "
      "--cache c --out o";
  sh(command +
     " & until [ -f o/sweep.json ] || ! kill -0 $!; do sleep 0.01; done; kill -9 $!; wait");
  EXPECT_EQ(data().at("complete"), false);
  const double first = figure(0, "mred");
  const std::string kept = sh("ls -i c/errors | head -1").out;
  ASSERT_EQ(sh(command).status, 0);
  EXPECT_EQ(data().at("complete"), true);
  EXPECT_EQ(figure(0, "mred"), first);
  EXPECT_THAT(sh("ls -i c/errors | tr -s ' '").out,
              HasSubstr(kept.substr(kept.find_first_not_of(' '))));
}

TEST_F(SweepCommand, CountsTheUsersOverflowsApart) {
  write("pairs.csv", "a,b\n1.5,1.5\n60000,2\n1e-4,1e-4\nnan,1\n0,3\n");
  EXPECT_THAT(error_only("mul --format fp16 --core mitchell --operands pairs.csv --max-mred 1").out,
              HasSubstr("leave out 4 of 5 results"));
  EXPECT_NEAR(figure(0, "bias"), -1.0 / 9, 1e-12);
  for (const char* key : {"measured", "overflowed", "flushed", "nan", "zero_or_infinite"})
    EXPECT_EQ(figure(0, key), 1) << key;
}

class Report : public SweepCommand {
  void SetUp() override { AXFP_NEEDS_PROGRAM("chromium"); }

 protected:
  /// Opens the report, runs `script` in it, and returns the text of what that returns.
  std::string in_browser(const std::string& script) const {
    write("page.html", read("o/report.html") + "<script>document.body.textContent = `<<${(() => {" +
                           script + "})()}>>`</script>");
    const std::string page = sh("chromium --headless --no-sandbox --disable-gpu "
                                "--disable-background-networking --user-data-dir=profile "
                                "--host-resolver-rules='MAP * ~NOTFOUND' --dump-dom page.html")
                                 .out;
    const std::size_t first = page.find("&lt;&lt;");
    return first == std::string::npos ? "the script failed"
                                      : page.substr(first + 8, page.rfind("&gt;&gt;") - first - 8);
  }
};

TEST_F(Report, DrawsSortsAndSaves) {
  ASSERT_EQ(sweep("mul --format bf16 --core exact,mitchell --mant 2,7 --no-verify").status, 0);
  EXPECT_EQ(in_browser(R"(
    const all = (selector) => [...document.querySelectorAll(selector)];
    const column = all("#rows button").findIndex((button) => button.textContent === "area");
    all("#rows button")[column].click();
    const order = all("#rows tbody tr").map((line) => line.cells[1].textContent + line.cells[2].textContent);
    const link = all("figure a")[1];
    link.addEventListener("click", (event) => event.preventDefault());
    link.click();
    const saved = new DOMParser().parseFromString(decodeURIComponent(link.href.split(",")[1]), "image/svg+xml");
    return [all(".heat").length, all("circle").length, order[0], order[3], saved.querySelectorAll(".front").length,
            all("svg").some((svg) => svg.outerHTML.includes("NaN")), performance.getEntriesByType("resource").length];)"),
            "2,8,mitchell2,exact7,1,false,0");
}

TEST_F(Report, FollowsCoshAlongX) {
  ASSERT_EQ(error_only("cosh --format fp16 --mant 8,23").status, 0);
  EXPECT_EQ(field(0, "ranges").as_array().size(), 5U);
  EXPECT_EQ(
      in_browser(
          R"(return [document.querySelectorAll("#along-x polyline").length, document.querySelectorAll("#along-x tbody tr").length];)"),
      "2,10");
}

TEST_F(Report, KeepsFileNamesAsText) {
  const std::string name = "=1+1,\"<img src=x><!--<script>_6.bin";
  ASSERT_EQ(sh("cp \"$TABLES/mbm_6.bin\" " + shell_line({name})).status, 0);
  ASSERT_EQ(error_only("mul --format bf16 --lut " + shell_line({name})).status, 0);
  EXPECT_THAT(read("o/sweep.csv"), HasSubstr(",\"'=1+1,\"\"<img"));
  EXPECT_EQ(
      in_browser(
          R"(return [document.images.length, document.querySelector("#rows tbody tr").cells[1].textContent.length];)"),
      "0," + std::to_string(name.size()));
}

}  // namespace
}  // namespace axfp::test
