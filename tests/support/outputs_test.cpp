#include <sys/resource.h>

#include "support/error.hpp"
#include "support/interrupt.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

class OutputFiles : public Cli {
 protected:
  const std::string report = "axfp verify mul 1 1 --format e5m2 --engines model,cpu --json ";
  const std::string table = "axfp lut make --core mitchell --mant 7 --kind approxtrain --out ";
};

TEST_F(OutputFiles, ADescriptorIsWrittenToEvenWithAFileBehindIt) {
  for (const char* name : {"/dev/stdout", "/dev/fd/1", "/dev/fd/5"}) {
    const Finished run = sh("{ echo before; " + report + name + " 5>&1; echo after; } >log");
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(read("log"), AllOf(testing::StartsWith("before\n"), HasSubstr("PASS"),
                                   HasSubstr("{\""), testing::EndsWith("\nafter\n")))
        << name;
  }
  EXPECT_THAT(sh(report + "/dev/stdout | cat").out, HasSubstr("{\""));
}

TEST_F(OutputFiles, ADescriptorThatOnlyReadsIsRefused) {
  write("in", "mine");
  EXPECT_EQ(sh(report + "/dev/stdin <in").status, 2);
  EXPECT_EQ(read("in"), "mine");
}

TEST_F(OutputFiles, PipesAndDevicesStay) {
  EXPECT_THAT(sh("mkfifo pipe; timeout 60 cat pipe & " + report + "pipe; wait").out,
              HasSubstr("{\""));
  EXPECT_TRUE(fs::is_fifo(folder / "pipe"));
  EXPECT_THAT([] { write_file("/dev/full", "text"); },
              testing::ThrowsMessage<ToolError>(HasSubstr("No space left")));
}

TEST_F(OutputFiles, LinksAndPermissionsStay) {
  fs::create_symlink("sub/real", folder / "link");
  write("link", "first");
  fs::permissions(folder / "sub/real", fs::perms{0640});
  write("link", "second");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(read("sub/real"), "second");
  EXPECT_EQ(fs::status(folder / "sub/real").permissions(), fs::perms{0640});

  fs::create_symlink("loop", folder / "loop");
  EXPECT_THAT(error_of([&] { write("loop", ""); }), HasSubstr("symbolic links"));
}

TEST_F(OutputFiles, AFailedWriteKeepsTheOldFile) {
  write("t_7.bin", "old");
  const Finished run = sh("ulimit -f 1; " + table + "t_7.bin");
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.err, HasSubstr("cannot write t_7.bin: File too large"));
  EXPECT_EQ(read("t_7.bin"), "old");
  EXPECT_EQ(sh("ls -A").out, "t_7.bin\n");
}

TEST_F(OutputFiles, AWriterThatMissesItsFailureCannotCommit) {
  write("out", "old");
  const auto write_too_much = [&] {
    clean_up_on_signals();
    const rlimit limit{100, 100};
    ::setrlimit(RLIMIT_FSIZE, &limit);
    const StagedFile staged{folder / "out"};
    std::ofstream{staged.path()} << std::string(200, 'x');
    try {
      staged.commit();
    } catch (const ToolError&) {
      std::_Exit(3);
    }
  };
  EXPECT_EXIT(write_too_much(), testing::ExitedWithCode(3), "");
  EXPECT_EQ(read("out"), "old");
}

}  // namespace
}  // namespace axfp::test
