#include <boost/json/parse.hpp>
#include <map>

#include "design/units/convert_coverage.hpp"
#include "design/units/mul_coverage.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

using Testbench = Cli;

TEST(ReachableBins, ACoarserSearchFindsEveryBinOfAFinerOne) {
  const auto includes = [](const Design& design, ProductSearch wide, ProductSearch exact) {
    const auto more = reachable_mul_bins(design, wide).bins;
    const auto fewer = reachable_mul_bins(design, exact).bins;
    return std::includes(more.begin(), more.end(), fewer.begin(), fewer.end());
  };
  for (const CoreKind core : built_in_cores) {
    const std::string name{to_string(core)};
    for (const char* format : {"e3m3", "e2m4 --out-format e4m3fn", "e4m2 --out-format e3m6"}) {
      EXPECT_TRUE(includes(design_of("mul --core " + name + " --format " + format),
                           ProductSearch::products, ProductSearch::operands))
          << name << format;
    }
    EXPECT_TRUE(includes(design_of("mul --format e5m8 --core " + name), ProductSearch::shapes,
                         ProductSearch::products))
        << name;
  }
}

TEST(ReachableBins, AConvertersShapesGiveTheBinsOfEveryInput) {
  for (const char* words :
       {"--format e5m11 --out-format e4m3fn --round all",
        "--format e4m12 --out-format e5m2fnuz --tininess before",
        "--format e5m8 --out-format e2m1fn --round stochastic --random-bits 3"}) {
    const Design design = design_of(std::string{"convert "} + words);
    EXPECT_TRUE(reachable_convert_bins(design).bins == bins_of_first(design, Source::all, 1 << 17))
        << words;
  }
}

TEST_F(Testbench, TheDefaultStimulusReachesEveryBin) {
  for (const char* design :
       {"mul", "mul --format fp64", "mul --format bf16 --core mbm", "mul --core drum",
        "mul --core mbm", "mul --format fp16 --core lmul", "cosh --format fp16",
        "mul --format e4m3fnuz --round all --tininess before",
        "convert --out-format fp16 --round all",
        "convert --out-format e2m1fn --round stochastic"}) {
    const Reported run =
        with_report(std::string{"axfp verify --engines model,cpu --coverage "} + design);
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_GT(run.number("/coverage/designs/0/operations/all"), 0) << design;
    for (const std::string bins :
         {"/coverage/designs/0/operations/", "/coverage/designs/0/handshake/"})
      EXPECT_EQ(run.at(bins + "reached"), run.at(bins + "all")) << run.out;
  }
}

TEST_F(Testbench, CoverageShowsWhatAWeakStimulusMisses) {
  const auto coverage = [&](const std::string& stimulus) {
    EXPECT_EQ(sh("axfp verify mul --format e4m3 --coverage --json r.json " + stimulus).status, 0);
    return boost::json::parse(read("r.json")).at("coverage");
  };
  const auto is_whole = [](const boost::json::value& share) {
    return share.at("reached") == share.at("all");
  };
  const auto weak = coverage("1 1");
  EXPECT_FALSE(is_whole(weak.at("designs").at(0).at("operations")));
  EXPECT_FALSE(is_whole(weak.at("designs").at(0).at("handshake")));
  EXPECT_FALSE(is_whole(weak.at("lines")));
  const auto strong = coverage("--exhaustive");
  EXPECT_TRUE(is_whole(strong.at("designs").at(0).at("operations")));
  EXPECT_TRUE(is_whole(strong.at("designs").at(0).at("handshake")));
  EXPECT_TRUE(is_whole(strong.at("lines")));
  EXPECT_GT(strong.at("toggles").at("reached").as_int64(),
            weak.at("toggles").at("reached").as_int64());
  EXPECT_THAT(read("axfp-coverage/coverage.info"), HasSubstr("rtl/axfp_round_pack.sv\n"));
  EXPECT_TRUE(fs::exists(folder / "axfp-coverage/rtl/axfp_round_pack.sv"));
}

TEST_F(Testbench, MutantsAreCaughtOrSettled) {
  const std::string design = "mul --format e4m3 --mant 3";
  const auto statuses = [&](const std::string& stimulus) {
    const Finished run = sh("axfp mutate " + design + " --mutants 60 --json r.json " + stimulus);
    EXPECT_EQ(run.status, 0) << run.err;
    std::map<std::string, int> counts;
    const auto report = boost::json::parse(read("r.json"));
    for (const auto& mutant : report.at("mutants").as_array())
      ++counts[mutant.at("fate").as_string().c_str()];
    return counts;
  };
  auto strong = statuses("--exhaustive");
  EXPECT_EQ(strong["missed"] + strong["unsettled"], 0);
  EXPECT_GT(strong["caught"], 40);
  // No proof may call a mutant harmless that the strong stimulus catches.
  auto weak = statuses("--random 1");
  EXPECT_GT(weak["missed"], 10);
  EXPECT_EQ(weak["proved"] + weak["exhausted"], strong["proved"] + strong["exhausted"]);
}

class AnyLatency : public Cli {
 protected:
  Finished verify_with(const std::string& from, const std::string& to,
                       const std::string& options = "") const {
    plant_bug(folder / "mine", "axfp_mul.sv", from, to);
    return sh("axfp verify mul --format e4m3fn --random 50000 --any-latency --rtl-dir mine " +
              options);
  }
};

TEST_F(AnyLatency, PassesADeeperPipeline) {
  EXPECT_EQ(verify_with("Stages - CoreDepth", "Stages + 9 - CoreDepth", "--lanes 2").status, 0);
  EXPECT_EQ(sh("axfp verify mul --format e4m3fn --lanes 2 --rtl-dir mine").status, 1);
  EXPECT_EQ(sh("axfp verify mul --format fp64 --stages 0 --random 50000 --any-latency").status, 0);
}

TEST_F(AnyLatency, FailsAUnitThatLosesAResult) {
  const Finished run =
      verify_with("valid_o = round_valid", "valid_o = round_valid && result_o != 8'h42");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, AllOf(HasSubstr("in the handshake"), HasSubstr("--any-latency")));
}

TEST_F(AnyLatency, EndsOnAUnitThatNeverAnswers) {
  EXPECT_THAT(verify_with("valid_o = round_valid", "valid_o = 1'b0").out,
              HasSubstr("valid_o     due 0x1"));
}

}  // namespace
}  // namespace axfp::test
