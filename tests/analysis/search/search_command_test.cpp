#include <boost/json/parse.hpp>

#include "analysis/error/error.hpp"
#include "analysis/search/mapping.hpp"
#include "design/shipped_cores.hpp"
#include "luts/gate_core_text.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

class SearchCommand : public Cli {
 protected:
  Finished search_by_estimate(const std::string& options) const {
    return sh("axfp search mul --no-area " + options);
  }
  GateCore gates_in(const std::string& file) const { return parse_gate_core(read(file)); }
  int estimate_for(const std::string& file) const {
    return search::Mapper{}.area_of(search::Network{gates_in(file), 0});
  }

  /// By the ordinary path, with no tools.
  ErrorTally error_in(const std::string& file, const std::string& format,
                      const std::string& operands = "") const {
    ErrorSettings settings{design_of("mul --out-format fp32 --format " + format)};
    settings.design.core = user_core_of(gates_in(file), "found").in_model();
    if (!operands.empty()) settings.operands.emplace(folder / operands, context());
    return measure_error(settings, context()).profile.total;
  }
};

TEST_F(SearchCommand, BeatsMitchellsCoreAndReportsByTheOrdinaryPath) {
  const Finished run =
      sh("axfp search mul --format e4m2 --levels 0.04 --chains 2 --finalists 2 --evaluations 40000 "
         "--max-depth 8 --no-verify --out o");
  ASSERT_EQ(run.status, 0) << run.err;
  const boost::json::array rows = boost::json::parse(read("o/sweep.json")).at("rows").as_array();
  const auto& found = rows.front();
  EXPECT_EQ(found.at("core"), "e4m2_40000.v");
  EXPECT_LE(found.at("mred").to_number<double>(), 0.04);
  EXPECT_LE(found.at("core_delay").to_number<double>(), 8);
  const auto mitchell = std::ranges::find_if(
      rows, [](const auto& row) { return row.at("core") == "mitchell" && row.at("mant") == 2; });
  ASSERT_NE(mitchell, rows.end());
  EXPECT_LT(found.at("core_area").to_number<double>(),
            mitchell->at("core_area").to_number<double>());
  EXPECT_THAT(read("o/report.html"), HasSubstr("e4m2_40000.v"));
}

TEST_F(SearchCommand, IsTheSameOnAnyThreadsAndAfterAResume) {
  const std::string options = "--format e4m4 --levels 0.01,0.04 --chains 4 ";
  ASSERT_EQ(search_by_estimate(options + "--evaluations 40000 --jobs 1 --out whole").status, 0);
  const Finished first = search_by_estimate(options + "--evaluations 9000 --jobs 3 --out parts");
  EXPECT_THAT(first.out, HasSubstr("a second"));
  const Finished second = search_by_estimate(options + "--evaluations 40000 --out parts");
  EXPECT_THAT(second.err, HasSubstr("resuming after"));
  EXPECT_EQ(sh("diff -r whole parts").status, 0);

  ASSERT_EQ(search_by_estimate(options + "--evaluations 40000 --seed 2 --out other").status, 0);
  EXPECT_NE(gates_in("other/e4m4_10000.v"), gates_in("whole/e4m4_10000.v"));
  const Finished mixed = search_by_estimate(options + "--time 1 --seed 2 --out whole");
  EXPECT_EQ(mixed.status, 2);
  EXPECT_THAT(mixed.err, HasSubstr("is of another search (axfp search mul --format e4m4"));
}

TEST_F(SearchCommand, PrintsACommandThatRepeatsATimedRun) {
  const Finished run = search_by_estimate("--format e4m3 --levels 0.02 --time 0.3 --out first");
  const std::size_t start = run.out.find("axfp search");
  const std::string command = run.out.substr(start, run.out.find(" DIR") - start);
  ASSERT_EQ(sh(command + " again --no-area").status, 0);
  EXPECT_EQ(sh("diff -r first again").status, 0);
}

TEST_F(SearchCommand, KeepsToItsBounds) {
  const std::string options = "--format e4m6 --chains 2 --evaluations 30000 ";
  search_by_estimate(options +
                     "--levels 0.01 --max-bias 2e-4 --max-rel 0.035 --max-depth 20 --out a");
  const ErrorTally bounded = error_in("a/e4m6_10000.v", "e4m6");
  EXPECT_LE(bounded.mred(), 0.01);
  EXPECT_LE(std::abs(bounded.bias()), 2e-4);
  EXPECT_LE(bounded.max_rel, 0.035);
  EXPECT_LT(depth_of(gates_in("a/e4m6_10000.v")), 20);

  search_by_estimate(options + "--figure max_rel --levels 0.1 --name worst --out b");
  EXPECT_LE(error_in("b/worst_100000.v", "e4m6").max_rel, 0.1);

  // With 3 of 6 bits the operands' truncation alone is more than the finer level.
  const Finished truncated = search_by_estimate(options + "--mant 3 --levels 0.001,0.05 --out c");
  EXPECT_THAT(truncated.err, HasSubstr("no core was found for mred <= 0.001"));
  EXPECT_LE(error_in("c/e4m6_50000.v", "e4m6").mred(), 0.05);
}

TEST_F(SearchCommand, GivesEachCoreForAWideFormatTheBitsThatItNeeds) {
  const std::string options =
      "--format fp32 --levels 0.0002,0.03 --chains 2 --finalists 1 --seed 3 ";
  ASSERT_EQ(search_by_estimate(options + "--evaluations 1 --out o").status, 0);
  EXPECT_THAT(search_by_estimate(options + "--evaluations 20000 --out o").err,
              HasSubstr("resuming"));
  EXPECT_GE(gates_in("o/fp32_200.v").mant, 12);
  EXPECT_EQ(gates_in("o/fp32_30000.v").mant, 7);
  const ErrorTally fine = error_in("o/fp32_200.v", "fp32");
  EXPECT_LE(fine.mred(), 0.0002);
  EXPECT_LE(fine.max_rel, 12 * 0.0002);
  EXPECT_LE(error_in("o/fp32_30000.v", "fp32").mred(), 0.03);
}

TEST_F(SearchCommand, ForTheUnitsAreaItDrivesFewerBitsThanForTheCores) {
  const auto driven_bits = [&](const std::string& cost) {
    search_by_estimate(fmt::format(
        "--format bf16 --levels 0.03 --chains 2 --evaluations 30000 --cost {0} --out {0}", cost));
    return std::ranges::count_if(gates_in(cost + "/bf16_30000.v").graph.outputs,
                                 [](logic::Literal bit) { return !logic::is_constant(bit); });
  };
  EXPECT_LE(driven_bits("area") + 3, driven_bits("core_area"));
  EXPECT_THAT(
      search_by_estimate("--format bf16 --levels 0.03 --chains 2 --evaluations 1 --out core_area")
          .err,
      HasSubstr("began with another --cost"));
}

TEST_F(SearchCommand, ChoosesAmongFinalistsByTheirUnitsEnergy) {
  const Finished run =
      sh("axfp search mul --format e4m3 --levels 0.03 --chains 2 --finalists 2 --evaluations 9000 "
         "--cost energy --power-samples 256 --mappings 1 --no-flags --no-verify --out o");
  ASSERT_EQ(run.status, 0) << run.err;
  const boost::json::value row = boost::json::parse(read("o/sweep.json")).at("rows").at(0);
  EXPECT_GT(row.at("energy").to_number<double>(), 0);
  EXPECT_THAT(row.at("command").as_string().c_str(),
              AllOf(HasSubstr("--no-flags"), HasSubstr("--power ")));
}

TEST_F(SearchCommand, FitsACoreToTheUsersOperands) {
  write("values.txt", "1.0\n-2.5\n0.375\n7.0\n0.0\n");
  const std::string options = "--format e5m6 --levels 0.01 --chains 2 --evaluations 30000 ";
  search_by_estimate(options + "--operands values.txt --out own");
  search_by_estimate(options + "--out uniform");
  EXPECT_LE(error_in("own/e5m6_10000.v", "e5m6", "values.txt").mred(), 0.01);
  EXPECT_LT(estimate_for("own/e5m6_10000.v"), estimate_for("uniform/e5m6_10000.v") / 2);
  EXPECT_EQ(user_core_of(gates_in("own/e5m6_10000.v"), "own").most_leading_zeros, 0);
}

TEST_F(SearchCommand, StartsFromTheUsersCore) {
  // It ignores y, and only with its operands the right way round is it any good on these pairs.
  write("mine.v",
        "module mine(input [4:0] a, b, output [9:0] p); assign p = {1'b0, a, 4'b0}; endmodule\n");
  write("pairs.txt", "1.25 1.0\n1.8125 1.0\n1.5 2.0\n1.0625 1.0\n");
  const Finished run = search_by_estimate(
      "--format e4m4 --core-rtl mine.v --operands pairs.txt --levels 0.0001 --chains 1 "
      "--evaluations 1 --out o");
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(error_in("o/e4m4_100.v", "e4m4", "pairs.txt").mred(), 0);
  EXPECT_EQ(estimate_for("o/e4m4_100.v"), 0);
}

TEST_F(SearchCommand, SparesTheUsersFiles) {
  const std::string options = "--format e4m3 --levels 0.02 --chains 1 --evaluations 1 --out .";
  write("search.json", "mine\n");
  EXPECT_THAT(search_by_estimate(options).err, HasSubstr("axfp did not write it"));
  write("search.json", R"({"schema":"axfp-search","version":1,"problem":)");
  EXPECT_THAT(search_by_estimate(options).err, HasSubstr("search.json is damaged"));
  fs::remove(folder / "search.json");

  write("e4m3_20000.v", "// mine\n");
  EXPECT_THAT(search_by_estimate(options).out, HasSubstr("e4m3_20000-2.v"));
  EXPECT_EQ(read("e4m3_20000.v"), "// mine\n");
}

TEST_F(SearchCommand, NamesWhatIsWrong) {
  write("zeros.txt", "0.0\n0.0\n");
  for (const auto& [options, cause] : std::vector<std::pair<std::string, std::string>>{
           {"mul --format bf16", "say when to stop"},
           {"mul --mant 15 --time 1", "M from 2 to 14, not 15"},
           {"cosh --mant 7 --time 1", "takes only mul"},
           {"mul --format bf16 --time soon", "--time takes plain numbers"},
           {"mul --format bf16 --time 1 --levels 1", "a plain ratio"},
           {"mul --format bf16 --time 1 --levels 0.01,0.01", "twice"},
           {"mul --format bf16 --time 1 --figure mae", "mred, rms or max_rel"},
           {"mul --format bf16 --time 1 --core mbm", "only from gates"},
           {"mul --format bf16 --time 1 --name ../x", "--name takes"},
           {"mul --format bf16 --time 1 --engine rtl", "cpu or gpu"},
           {"mul --format bf16 --time 1 --operands zeros.txt", "no pair of normal numbers"}}) {
    const Finished run = sh("axfp search " + options + " --out o");
    EXPECT_EQ(run.status, 2) << options;
    EXPECT_THAT(run.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace axfp::test
