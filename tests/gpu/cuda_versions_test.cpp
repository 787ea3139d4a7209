#include "gpu/cuda_versions.hpp"

#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

TEST(CudaVersions, AnOldDriverIsNamedWithBothVersionsAndAWayOut) {
  EXPECT_THAT(gpu::why_driver_is_too_old({12020, 12080}, 86).value(),
              AllOf(HasSubstr("12.2"), HasSubstr("12.8"), HasSubstr("CUDAARCHS=86")));
  // Machine code does not help a driver of an earlier major version.
  EXPECT_THAT(gpu::why_driver_is_too_old({12040, 13000}, 86).value(),
              AllOf(HasSubstr("12.4"), HasSubstr("13.0"), Not(HasSubstr("CUDAARCHS"))));
}

TEST(CudaVersions, ADriverAsNewAsTheToolkitIsNotBlamed) {
  EXPECT_EQ(gpu::why_driver_is_too_old({12080, 12080}, 86), std::nullopt);
  EXPECT_EQ(gpu::why_driver_is_too_old({13000, 12080}, 86), std::nullopt);
}

class OldNvcc : public Cli, public testing::WithParamInterface<const char*> {};

TEST_P(OldNvcc, GivesABuildWithoutCuda) {
  AXFP_NEEDS_PROGRAM("cmake");
  write("old/nvcc", "#!/bin/sh\necho 'Cuda compilation tools, release 11.8, V11.8.89'\n");
  fs::permissions(folder / "old/nvcc", fs::perms::owner_all);
  write("CMakeLists.txt", fmt::format(R"(cmake_minimum_required(VERSION 3.25)
project(trial NONE)
set(AXFP_CUDA ON)
include("{}")
file(WRITE outcome "with CUDA: ${{AXFP_WITH_CUDA}}; ${{AXFP_OLD_NVCC}}")
)",
                                      source_path("cmake/Compilers.cmake").string()));
  const Finished run = sh(fmt::format("unset CUDACXX; {} -S . -B build", GetParam()));
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.err, HasSubstr("11.8"));
  EXPECT_THAT(read("outcome"), AllOf(HasSubstr("with CUDA: ;"), HasSubstr("11.8")));
}

INSTANTIATE_TEST_SUITE_P(HoweverItIsNamed, OldNvcc,
                         testing::Values("PATH=\"$PWD/old:$PATH\" cmake",
                                         "CUDACXX=\"$PWD/old/nvcc -w\" cmake",
                                         "cmake -DCMAKE_CUDA_COMPILER=\"$PWD/old/nvcc\""));

}  // namespace
}  // namespace axfp::test
