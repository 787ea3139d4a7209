#include "sim/engines/engine_plan.hpp"

#include "design/parameterised_rtl.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

using Engines = std::vector<EngineKind>;

Engines planned(const Design& design, const EngineRequest& request) {
  return plan_engines(request, design, context()).engines;
}

TEST(EnginePlans, BuiltInRtlHasADefaultForEachKindOfWork) {
  using enum EngineKind;
  const Design design = design_of("mul --format e4m3");
  const EngineKind golden = golden_engine();
  EXPECT_EQ(planned(design, {Work::few_results}), Engines{model});
  EXPECT_EQ(planned(design, {Work::many_results}), Engines{golden});
  EXPECT_EQ(planned(design, {Work::host_arrays}), Engines{cpu});
  EXPECT_EQ(planned(design, {Work::comparison, {}, 1e12}), (Engines{model, rtl, golden}));
  EXPECT_EQ(planned(design, {Work::every_input}), (Engines{netlist_engine(), golden}));
  EXPECT_EQ(planned(design_of("mul"), {Work::every_input}), Engines{});
  EXPECT_EQ(planned(design, {Work::verify_job}), Engines{rtl});
  EXPECT_EQ(planned(design, {Work::digest_job}), Engines{model});
}

TEST(EnginePlans, OneEngineGetsAReferenceUnlessAFileHasTheResults) {
  using enum EngineKind;
  const Design design = design_of("mul --format e4m3");
  EXPECT_EQ(planned(design, {Work::comparison, {netlist_cpu}}), (Engines{netlist_cpu, cpu}));
  EXPECT_EQ(planned(design, {Work::vector_file, {netlist_cpu}}), Engines{netlist_cpu});
  EXPECT_THROW(planned(design, {Work::comparison, {model}}), std::invalid_argument);
  EXPECT_THROW(planned(design, {Work::comparison, {model, model}}), std::invalid_argument);
}

TEST(EnginePlans, ADutIsRunOrTheWorkIsRefused) {
  using enum EngineKind;
  const Design design =
      design_of("mul --format e4m3 --dut " + source_path("tests/dut/rtl/small_mul.v").string());
  const EngineKind golden = golden_engine();
  EXPECT_EQ(planned(design, {Work::few_results}), Engines{rtl});
  EXPECT_EQ(planned(design, {Work::many_results}), Engines{netlist_engine()});
  EXPECT_EQ(planned(design, {Work::digest_job}), Engines{rtl});
  EXPECT_EQ(planned(design, {Work::comparison, {}, 1e3}), (Engines{model, rtl, golden}));
  EXPECT_EQ(planned(design, {Work::comparison, {}, 1e9}), (Engines{netlist_engine(), golden}));
  EXPECT_EQ(planned(design, {Work::comparison, {rtl, netlist_cpu}}),
            (Engines{rtl, netlist_cpu, golden}));
  for (const Work work :
       {Work::few_results, Work::host_arrays, Work::vector_file, Work::verify_job})
    EXPECT_THROW(planned(design, {work, {cpu}}), std::invalid_argument);
}

TEST(EnginePlans, ACopyOfTheRtlIsRunOrTheWorkIsRefused) {
  Design design = design_of("mul --format e4m3");
  design.hardware = rtl_copy("copy", snapshot_of(design), /*is_edited=*/true);
  EXPECT_THROW(planned(design, {Work::many_results}), std::invalid_argument);
  EXPECT_THROW(planned(design, {Work::comparison, {EngineKind::model, EngineKind::cpu}}),
               std::invalid_argument);
  EXPECT_EQ(planned(design, {Work::reference}), Engines{golden_engine()});
}

}  // namespace
}  // namespace axfp::test
