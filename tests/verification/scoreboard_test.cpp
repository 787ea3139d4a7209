// The parts that every check shares: the comparison, the sum of verdicts and the option search.
#include <array>

#include "sim/engines/model_engine.hpp"
#include "tests/helpers.hpp"
#include "verification/option_search.hpp"
#include "verification/verdict.hpp"

namespace axfp::test {
namespace {

TEST(Comparer, CountsARowOnceHoweverManyPairsDifferThere) {
  Operations operations;
  for (std::uint64_t k = 0; k < 4; ++k) operations.push_back({{k, k}});
  const std::vector<Result> wanted{{1}, {2}, {3}, {0x7E00}};
  const std::vector<Result> strict{{1}, {9}, {3}, {0x7E00}};
  const std::vector<Result> lenient{{1, flag::inexact}, {9}, {9}, {0x7FFF}};
  Comparer comparer{design_of("mul --format fp16")};
  comparer.start(operations);

  Comparison comparison;
  const auto wrong =
      comparer.count(std::array{ResultPair{strict, wanted, {}},
                                ResultPair{lenient, wanted, {.flags = 0, .any_nan = true}}},
                     100, comparison);
  ASSERT_EQ(wrong.size(), 2U);
  EXPECT_EQ(wrong[0].pair, 0U);
  EXPECT_EQ(wrong[1].pair, 1U);
  EXPECT_EQ(comparison.mismatches, 2U);
  EXPECT_EQ(comparison.lowest.at(0).index, 101U);
  EXPECT_EQ(comparison.lowest.at(1).operation, operations[2]);
  EXPECT_EQ(comparer.find(std::array{ResultPair{lenient, wanted, {}}}).size(), 4U);
}

TEST(Verdict, AddsUpByDesignAndKeepsTheFirstFault) {
  const auto design = [](const char* words) {
    return std::make_shared<const Design>(design_of(words));
  };
  Verdict total;
  total.append({.operations = 1}, design("mul"));
  EXPECT_TRUE(total.passed());
  total.append({.operations = 2, .fault = "first"}, design("cosh"));
  total.append({.operations = 4, .fault = "second"}, design("mul"));
  EXPECT_FALSE(total.passed());
  EXPECT_EQ(total.fault, "first");
  EXPECT_EQ(total.operations, 7U);
  ASSERT_EQ(total.designs.size(), 2U);
  EXPECT_EQ(total.designs[0].operations, 5U);
}

TEST(OptionSearch, FindsTheRulesThatResultsWereMadeWith) {
  const Design design = design_of("mul --format e5m2");
  Operations operations;
  generate(make_stimulus(design, Source::all, {{Rounding::nearest, Denormals::allow}}),
           {0, 1 << 16}, operations);
  const auto best_for = [&](const std::string& options, MatchRule rule) {
    std::vector<Result> results(operations.size());
    make_model_engine(design_of("mul --format e5m2 " + options))->evaluate(operations, results);
    std::vector<Expectation> lines;
    lines.reserve(results.size());
    // Every NaN has the other sign.
    for (const auto [bits, flags] : results)
      lines.push_back({0, design.out_format.is_nan(bits) ? bits ^ 0x80 : bits, flags});
    OptionSearch search{variations_for_file(rule.any_nan), rule, EngineKind::cpu};
    search.try_on(design, operations, lines);
    const auto ranking = search.ranking();
    return ranking.empty() ? "nothing" : shell_line(ranking.front().variation.options());
  };
  EXPECT_EQ(best_for("--tininess before", {}), "--tininess before --nan any");
  EXPECT_EQ(best_for("--overflow saturate", {.any_nan = true}), "--overflow saturate");
  EXPECT_EQ(best_for("--core mitchell", {}), "nothing");
}

}  // namespace
}  // namespace axfp::test
