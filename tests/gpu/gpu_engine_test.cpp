#include "gpu/gpu_engine.hpp"

#include "tests/verification/reference_checks.hpp"

namespace axfp::test {
namespace {

class Gpu : public testing::Test {
  void SetUp() override {
    if (!gpu_status().works) GTEST_SKIP() << gpu_status().detail;
  }
};

TEST_F(Gpu, AgreesWithTheModel) {
  expect_reference_like_the_model([](const Design& design) { return make_gpu_engine(design); });
}

TEST_F(Gpu, ReadsTablesFromEveryMemory) {
  Design design = design_of("mul --format bf16");
  design.core = rough_core();
  for (const auto memory : {TableMemory::global, TableMemory::texture, TableMemory::shared}) {
    const auto engine = make_gpu_engine(design, memory);
    EXPECT_TRUE(agrees_with_model(*engine, design, 100'000));
    expect_digests_like_the_model(*engine, design, {});
  }
}

}  // namespace
}  // namespace axfp::test
