#include <atomic>

#include "support/line_words.hpp"
#include "support/parallel.hpp"
#include "support/process.hpp"
#include "support/text.hpp"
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

TEST(Text, WordsSurviveJoiningAndSplitting) {
  const Words words = awkward + Words{"1'b0", "\"", "\\", "#", "x\ny"};
  EXPECT_EQ(split_words(join_words(words)), words);
}

TEST(Text, QuotesNestAsInAShell) {
  EXPECT_EQ(split_words(R"(--tie "a=1'b0" --param 'S="x y"' it\'s "#" # it's)"),
            (Words{"--tie", "a=1'b0", "--param", "S=\"x y\"", "it's", "#"}));
}

TEST(Text, LeadingZerosAreNotOctal) { EXPECT_EQ(parse_number("010"), 10U); }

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

TEST(ParallelFor, RunsEachTaskOnceOnAnyNumberOfThreads) {
  for (const int jobs : {0, 1, 3, 16}) {
    for (const std::size_t count : {0, 1, 2, 1000}) {
      std::vector<int> runs(count);
      parallel_for(count, jobs, [&](std::size_t number) { ++runs.at(number); });
      EXPECT_EQ(runs, std::vector<int>(count, 1));
    }
  }
}

TEST(ParallelFor, StartsNoMoreThreadsThanThereAreTasks) {
  for (const auto& [count, wanted] : {std::pair{0, 1}, {2, 2}, {9, 4}}) {
    std::atomic<int> threads = 0;
    parallel_for(count, 4, [&](TaskQueue&) { ++threads; });
    EXPECT_EQ(threads, wanted);
  }
}

TEST(ParallelFor, AnErrorStopsTheOthersAndIsRethrown) {
  const auto task = [](std::uint64_t number) {
    if (number == 100) throw std::invalid_argument{"planted"};
  };
  EXPECT_EQ(error_of([&] { parallel_for(TaskQueue::unbounded, 3, task); }), "planted");
}

}  // namespace
}  // namespace axfp::test
