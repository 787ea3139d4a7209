#include <atomic>

#include "support/options.hpp"
#include "support/process.hpp"
#include "support/text.hpp"
#include "support/workers.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

const std::vector<std::string> awkward{"plain", "a b",         "it's", "\"q\"",
                                       "$HOME", "back\\slash", "`x`;#"};

TEST(Text, ShellLinesSurviveAShell) {
  std::string expected;
  for (const std::string& word : awkward) expected += word + '\n';
  EXPECT_EQ(run_process("/bin/sh", {"-c", "printf '%s\\n' " + shell_line(awkward)}).output,
            expected);
}

TEST(Text, HashSeesWherePartsEnd) {
  EXPECT_NE(content_hash({"ab", "c"}), content_hash({"a", "bc"}));
}

TEST(Options, WordsSurviveJoiningAndSplitting) {
  EXPECT_EQ(split_words(join_words(awkward)), awkward);
}

TEST(Options, NegativeNumbersArePositional) {
  const Options options{{"-2e-40", "--seed", "0x10", "-inf"}, {{"seed", "S", ""}}};
  EXPECT_THAT(options.positionals(), testing::ElementsAre("-2e-40", "-inf"));
  EXPECT_EQ(options.number("seed"), 16U);
}

TEST(Options, LeadingZerosAreNotOctal) { EXPECT_EQ(parse_number("010"), 10U); }

TEST(Files, AnUncommittedFileLeavesTheOldOneAndNothingElse) {
  const ScratchFolder folder;
  write_file(folder / "out", "old");
  {
    const StagedFile staged{folder / "out"};
    std::ofstream{staged.path()} << "half";
  }
  EXPECT_EQ(text_of(folder / "out"), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator{folder.path()}, {}), 1);
}

TEST(Files, WritingThroughALinkKeepsIt) {
  const ScratchFolder folder;
  write_file(folder / "real", "old");
  fs::create_symlink("real", folder / "link");
  write_file(folder / "link", "new");
  EXPECT_EQ(text_of(folder / "real"), "new");
}

TEST(Workers, AnErrorStopsTheOthersAndIsRethrown) {
  std::atomic<int> arrived = 0;
  const auto work = [&](const std::atomic<bool>& stop) {
    if (arrived++ == 1) throw std::invalid_argument{"second"};
    while (!stop) continue;
  };
  EXPECT_EQ(error_of([&] { run_workers(3, work); }), "second");
}

}  // namespace
}  // namespace axfp::test
