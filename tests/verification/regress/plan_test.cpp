#include "verification/regress/plan.hpp"

#include <set>

#include "support/text.hpp"
#include "tests/helpers.hpp"
#include "verification/regress/record.hpp"

namespace axfp::test {
namespace {

Plan plan_of(const std::string& text) {
  return load_plan(parse_plan(text, source_path("luts/tables/p.plan")), context());
}

Plan plan_in(const fs::path& path) { return load_plan(parse_plan(text_of(path), path), context()); }

TEST(Plan, ExpandsListsAndKeepsLineNumbers) {
  const Plan plan = plan_of(
      "\xEF\xBB\xBF# it's a comment\r\naxfp-plan 1\r\n"
      "verify mul --format bf16,e4m3fn --mant 3..4 \\\r\n  --engines rtl,netlist # why\r\n\r\n"
      "build/axfp digest cosh --lut mbm_6.bin --random 5");
  ASSERT_EQ(plan.jobs.size(), 7U);
  EXPECT_THAT(plan.notes, testing::ElementsAre(AllOf(HasSubstr(":3:"), HasSubstr("e4m3fn"))));
  EXPECT_EQ(plan.jobs.front().segments.size(), 9U);
  EXPECT_EQ(plan.jobs.back().line, 6U);
  EXPECT_EQ(plan.jobs.back().modes.size(), 1);
}

TEST(Plan, AFaultNamesItsLineAndWhatIsWrongThere) {
  for (const auto& [line, culprit] : std::vector<std::pair<std::string, std::string>>{
           {"axfp-plan 3", "'3'"},
           {"mul --format fp16", "verify"},
           {"verify mul --core exact, mbm", "exact,"},
           {"verify mul --core exact mbm", "'mbm'"},
           {"verify mul --lut 'x", "quote"},
           {"verify mul --engines gpu", "gpu"},
           {"verify mul --rtl-dir x", "--rtl-dir"},
           {"verify mul --exhaustive", "2^64"},
           {"verify mul --range 0:0xFFFFFFFFFFFFFFFF", "1,048,576"},
           {"verify mul --core-top m", "--core-rtl"},
           {"verify mul --core-rtl m.v --core-top m --top m", "--top"},
           {"digest cosh --expect 12", "'12'"}}) {
    const std::string text = "verify mul\n" + line;
    EXPECT_THAT(error_of([&] { plan_of(text); }),
                AllOf(HasSubstr("p.plan:2:"), HasSubstr(culprit)));
  }
  EXPECT_THROW(plan_of("# nothing"), std::invalid_argument);
  EXPECT_THAT(error_of([] { plan_of({"v\0e\0", 4}); }), HasSubstr("UTF-16"));
}

TEST(Plan, RetiredNamesAreMigratedAsItIsRead) {
  const std::string job = "verify mul --core-rtl m.v ";
  EXPECT_TRUE(parse_plan(job + "--core-top=m --core-ports x,y[3:0],p", "p.plan") ==
              parse_plan(job + "--top m --ports a=x,b=y[3:0],result=p", "p.plan"));
}

TEST(Plan, OnlyVersionTwoKeepsTheSubnormalsOfFnFormatsByDefault) {
  const auto rules = [](const std::string& text) {
    Words all;
    for (const Job& job : plan_of(text).jobs)
      all.emplace_back(job.modes.any_denormals ? "both" : to_string(job.modes.base.denormals));
    return all;
  };
  const std::string jobs =
      "digest mul --format e2m1fn,e5m2\n"
      "verify convert --out-format e4m3fnuz --fixed-mode\n"
      "verify mul --format e2m1fn\n"
      "digest mul --format e2m1fn --fp-control 1\n";
  EXPECT_EQ(rules(jobs), (Words{"ftz", "ftz", "ftz", "both", "ftz"}));
  EXPECT_EQ(rules("axfp-plan 1\n" + jobs), rules(jobs));
  EXPECT_EQ(rules("axfp-plan 2\n" + jobs), (Words{"allow", "ftz", "allow", "both", "ftz"}));
}

TEST(Plan, KeysAndBlocksStayAsRecordsHaveThem) {
  const Job job = plan_of("verify mul --space significands --exhaustive --round up").jobs.front();
  EXPECT_EQ(results_key(job.design, job.segments.back()),
            "mul fp32 fp32 exact/23 up ftz significands 0+70368744177664");
  EXPECT_EQ(job.segments.back().block_count(), 4096U);
}

TEST(Plan, FullHasVerilatorAndANetlistForEveryDesign) {
  const fs::path path = find_plan("full", context());
  std::map<bool, std::set<std::string>> designs;
  for (const Job& job : plan_in(path).jobs) {
    // Of the many further roundings and overflow rules, Verilator has some for each unit.
    const bool is_plain = job.design.rules == Rules{} && job.design.random_bits == 0;
    designs[is_netlist(job.engine)].insert(is_plain ? describe(job.design)
                                                    : std::string{job.design.unit->name});
    EXPECT_EQ(job.modes.size(), live_modes(job.design).size());
    if (!is_netlist(job.engine)) continue;
    const bool is_small = make_stimulus(job.design, Source::all, {}).space.index_bits() <= 32;
    EXPECT_EQ(job.segments.front().stimulus.is_space(), is_small);
  }
  EXPECT_EQ(designs[false], designs[true]);
}

TEST(Plan, ShippedRecordsCoverTheirPlans) {
  for (const char* name : {"smoke", "full"}) {
    const fs::path path = find_plan(name, context());
    const Record record = parse_record(text_of(fs::path{path}.replace_extension(".record")), name);
    EXPECT_THAT(record.device, HasSubstr("NVIDIA"));
    EXPECT_NO_THROW(require_covers(record, name, plan_in(path)));
  }
}

}  // namespace
}  // namespace axfp::test
