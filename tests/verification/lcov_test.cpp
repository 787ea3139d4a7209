#include <fmt/core.h>

#include <boost/json/parse.hpp>

#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

class Lcov : public Cli {
 protected:
  /// One operation, so that some lines are missed.
  const std::string verify =
      "$(command -v axfp) verify mul 1 1 --format e5m2 --engines model,rtl --coverage --out c";
};

TEST_F(Lcov, GenhtmlAgreesWithTheSummary) {
  ASSERT_EQ(sh(verify + " --json r.json").status, 0);
  const auto lines = boost::json::parse(read("r.json")).at("coverage").at("lines").as_object();
  const std::int64_t reached = lines.at("reached").as_int64();
  const std::int64_t all = lines.at("all").as_int64();
  EXPECT_LT(reached, all);
  EXPECT_THAT(sh("genhtml c/coverage.info -o html").out,
              HasSubstr(fmt::format("({} of {} lines)", reached, all)));
  EXPECT_EQ(sh("genhtml c/toggles.info -o html").status, 0);
}

TEST_F(Lcov, AHostWithoutVerilatorKeepsItsVerdict) {
  ASSERT_EQ(sh(verify).status, 0);
  const Finished run = sh("PATH=/nowhere " + verify);
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, AllOf(HasSubstr("PASS"), HasSubstr("needs verilator_coverage")));
  EXPECT_FALSE(fs::exists(folder / "c/coverage.info"));
}

}  // namespace
}  // namespace axfp::test
