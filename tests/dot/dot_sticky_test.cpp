#include <boost/json.hpp>

#include "design/units/dot_sticky.hpp"
#include "tests/dot/sticky_masks.hpp"
#include "tests/helpers.hpp"
#include "verification/regress/plan.hpp"

namespace axfp::test {
namespace {

struct StickyGoal {
  std::string options;
  /// The start of the default stimulus, which is at least six times as long.
  std::uint64_t operations;
  /// For each kind of mask, the deepest bit that the formats allow.
  std::map<std::string, int> depths;

  friend std::ostream& operator<<(std::ostream& out, const StickyGoal& goal) {
    return out << goal.options;
  }
};

// With a sum at the top of its range, the guard bit is 2^103 in fp32 and 2^4 in fp16. The least c
// is 2^-149 or 2^-24, and the least product is that squared. With one term, a product that breaks a
// tie must hold the guard bit too, so its own width is the limit.
const std::vector<StickyGoal> sticky_goals{
    {"--format fp32 --round nearest --denorm allow",
     120'000,
     {{"tie by c", 103 + 149},
      {"borrow by c", 103 + 149},
      {"tie by a product", 47},
      {"subnormal tie by a product", 47}}},
    {"--format fp16 --out-format fp16",
     40'000,
     {{"tie by c", 4 + 24},
      {"tie by a product", 20},
      {"directed by c", 4 + 24},
      {"directed by a product", 4 + 48},
      {"borrow by a product", 4 + 48},
      {"subnormal directed by a product", 48 - 25}}},
    {"--format e5m2 --out-format e4m3fnuz --terms 2",
     50'000,
     {{"tie by c", 3 + 10}, {"tie by a product", 3 + 32}, {"subnormal tie by a product", 32 - 11}}},
    {"--format fp16 --out-format fp16 --terms 32 --round nearest --denorm allow",
     20'000,
     {{"tie by c", 4 + 24}, {"tie by a product", 4 + 48}, {"subnormal tie by a product", 48 - 25}}},
    {"--format fp16 --out-format fp16 --terms 3 --keep 4",
     70'000,
     {{"tie by c", 10 + 24},
      {"tie by a product", 10 + 48},
      {"directed by a product", 10 + 48},
      {"subnormal tie by c", 24 - 19},
      {"subnormal tie by a product", 48 - 19}}},
    // --align 25 keeps 14 bits below the guard bit, and a sum of 16 products can grow by 4.
    {"--like hopper --format fp16 --out-format fp16",
     20'000,
     {{"tie by c", 14 + 4},
      {"tie by a product", 14},
      {"cut by c", 15 - 25 + 24},
      {"cut by a product", 15 - 25 + 48}}},
    {"--format e4m3fn --out-format fp16 --terms 4 --align 6",
     10'000,
     {{"cut by c", 15 - 6 + 24}, {"cut by a product", 15 - 6 + 18}}},
    // L-Mul makes a power of two only from a normal factor, which is 2^-125 less its constant.
    {"--format bf16 --out-format e4m3 --terms 2 --core lmul --round nearest --denorm allow",
     150'000,
     {{"tie by c", 3 + 9}, {"tie by a product", 3 + 125 + 126}}}};

class DotSticky : public testing::TestWithParam<StickyGoal> {};

TEST_P(DotSticky, MaskingAnyOneBitChangesAResult) {
  const auto [design, modes] = loaded_design_of(std::string{"dot "} + GetParam().options);
  Operations operations;
  generate(make_stimulus(design, Source::random, modes), {0, GetParam().operations}, operations);
  StickyMasks masks{design};
  masks.try_on(operations);
  for (const auto& [kind, depth] : GetParam().depths)
    EXPECT_GE(masks.unbroken_depth(kind), depth) << kind;
}

INSTANTIATE_TEST_SUITE_P(Designs, DotSticky, testing::ValuesIn(sticky_goals), [](const auto& goal) {
  return name_of({goal.param.options, goal.index});
});

TEST(DotStimulus, ProductsLieBesideARoundingTie) {
  for (int depth = 2; depth <= patterns::max_factored_depth; ++depth) {
    const auto [a, b] = patterns::factors_near_tie(depth);
    const std::uint64_t guard = std::uint64_t{1} << depth;
    EXPECT_THAT(std::uint64_t{a} * b % (2 * guard), testing::AnyOf(guard - 1, guard + 1)) << depth;
    EXPECT_LE(a, b);
  }
}

TEST(DotStimulus, APlanOfVersionOneKeepsItsStimulusAndItsKeys) {
  const auto keys = [](const std::string& text) {
    const Job job = load_plan(parse_plan(text, "p.plan"), context()).jobs.front();
    return results_key(job.design, job.segments.front()) + '\n' +
           results_key(job.design, job.segments.back());
  };
  EXPECT_THAT(keys("verify dot"), AllOf(HasSubstr(" corners-v1 "), HasSubstr(" random-v1/1 ")));
  EXPECT_THAT(keys("axfp-plan 2\nverify dot"),
              AllOf(HasSubstr(" corners-v1 "), HasSubstr(" random-v2/1 ")));
  EXPECT_EQ(keys("axfp-plan 2\nverify dot --stimulus-version 1"), keys("verify dot"));
  EXPECT_EQ(keys("verify dot --stimulus-version 2"), keys("axfp-plan 2\nverify dot"));
  EXPECT_EQ(keys("axfp-plan 2\nverify mul"), keys("verify mul"));
}

using DotStimulusCli = Cli;

TEST_F(DotStimulusCli, ReportsGiveTheVersionThatRan) {
  for (const auto& [words, version] :
       {std::pair{"digest dot --random 100", 2},
        {"digest dot --random 100 --stimulus-version 1", 1},
        {"digest dot --format e2m1fn --out-format e2m1fn", 1},
        {"digest mul --random 100", 1},
        {"verify dot --random 100 --engines model,cpu", 2},
        {"verify dot --random 100 --engines model,cpu --stimulus-version 1", 1}}) {
    ASSERT_EQ(sh(std::string{"axfp "} + words + " --json r.json").status, 0) << words;
    EXPECT_EQ(boost::json::parse(read("r.json")).at("stimulus_version"), version) << words;
  }
  for (const std::string words :
       {"dot --random 1 --stimulus-version 3", "mul --random 1 --stimulus-version 2",
        "mul --format e5m2 --stimulus-version 1"})
    EXPECT_EQ(sh("axfp digest " + words).status, 2) << words;
}

}  // namespace
}  // namespace axfp::test
