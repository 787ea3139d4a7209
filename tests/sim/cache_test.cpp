#include "sim/engines/rtl_engine.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

using testing::StartsWith;

class DesignCache : public Cli {
 protected:
  /// A cache with no design, but with the shared one's run-time objects to save time.
  void SetUp() override {
    ASSERT_EQ(sh(std::string{eval} +
                 " && mkdir 'my $cache' && cp -r \"$XDG_CACHE_HOME/axfp/runtime\" 'my $cache'")
                  .status,
              0);
  }

  static constexpr const char* eval = "axfp eval mul 1.5 1.5 --format e5m2 --engine rtl";
  const std::string own = std::string{eval} + " --cache 'my $cache'";
};

TEST_F(DesignCache, ParallelRunsBuildOnce) {
  const Finished run = sh("for k in 1 2 3; do " + own + " & done | grep -c 'result      0x40'");
  EXPECT_EQ(run.out, "3\n");
  EXPECT_EQ(run.err, "axfp: building mul --format e5m2 --core exact --mant 2\n");
}

TEST_F(Cli, ThreadsOfTwoRunsMayWaitForEachOthersCacheEntries) {
  const Finished runs = sh(R"(
    mkdir first second
    sweep() { env -C "$1" axfp sweep mul --format e5m2 --core exact,mbm,lmul --mant 1,2 \
      --no-area --no-verify --jobs 4 --cache "../cache$round" --out o; }
    for round in {1..12}; do
      sweep first & sweep second && wait $! && cmp {first,second}/o/sweep.csv || exit
    done)");
  EXPECT_EQ(runs.status, 0) << runs.err;
}

TEST_F(DesignCache, AKilledBuildLeavesNothingBroken) {
  sh("set -m; " + own +
     " & until ls 'my $cache'/work/*/all.cpp || ! kill -0 $!; do sleep 0.02; done; kill -9 -$!; "
     "wait");
  EXPECT_EQ(sh("find 'my $cache' -name all.cpp | wc -l").out, "1\n");
  EXPECT_EQ(sh(own).status, 0);
  EXPECT_EQ(sh("find 'my $cache' -name all.cpp").out, "");
}

TEST_F(DesignCache, ATruncatedEntryIsRebuilt) {
  const Finished run = sh(own + " 2>&1 && truncate -s 9000 'my $cache'/designs/* && " + own);
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, StartsWith("axfp: building"));
}

TEST_F(DesignCache, ACopyWorksWithoutAnyTool) {
  ASSERT_EQ(sh(own + " && mv 'my $cache' moved && cp \"$(which axfp)\" .").status, 0);
  const std::string bare =
      "PATH=/nowhere ./axfp verify mul --format e5m2 --exhaustive --cache moved";
  const Reported cached = with_report(bare);
  EXPECT_EQ(cached.status, 0);
  EXPECT_EQ(cached.at("/operations"), 524'288);
  const Finished uncached = sh(bare + " --mant 1");
  EXPECT_EQ(uncached.status, 3);
  EXPECT_THAT(uncached.err,
              AllOf(HasSubstr("not in the cache"), HasSubstr("apt install verilator")));
}

TEST_F(Cli, TablesOfOneShapeShareABuildButNotTheirContents) {
  const std::string eval = "axfp eval mul 1 1 --format bf16 --engine rtl --lut \"$TABLES\"/";
  EXPECT_EQ(with_report(eval + "mbm_6.bin").at("/result"), "3F8E");
  EXPECT_EQ(with_report(eval + "mitchell_6.bin").at("/result"), "3F80");
}

TEST(Simulators, MayEndInAnyOrder) {
  const Design design = design_of("mul --format fp16");
  const auto first = make_rtl_engine(design, context());
  for (int round = 0; round < 3; ++round) {
    const auto outer = make_rtl_engine(design, context());
    EXPECT_TRUE(agrees_with_model(*make_rtl_engine(design, context()), design, 0));
  }
  EXPECT_TRUE(agrees_with_model(*first, design, 0));
}

}  // namespace
}  // namespace axfp::test
