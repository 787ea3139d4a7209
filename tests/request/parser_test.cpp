// The parser, on a request of its own.
#include "request/parser.hpp"

#include "support/line_words.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

struct InnerGroup {
  Option<Count<>> seed{"seed", "S", "a seed"};
  Option<InputPath> files{"file", "FILE", "a file", Takes::repeats};

  bool operator==(const InnerGroup&) const = default;
};

struct SampleRequest {
  Switch quiet{"quiet", "a switch"};
  InnerGroup inner;
  Option<SmallCount<1, 8>> width{"width", "N", "a width", Takes::ranges};
  Words rest;

  void complete(const Words& positionals) { rest = positionals; }
  bool operator==(const SampleRequest&) const = default;
};

SampleRequest sample(const std::string& line) { return parse<SampleRequest>(split_words(line)); }

TEST(Parser, FillsTheFieldsOfEveryGroup) {
  const SampleRequest request = sample("-2e-40 --seed 0x10 --file a --file=b -inf --quiet");
  EXPECT_EQ(request.rest, (Words{"-2e-40", "-inf"}));
  EXPECT_EQ(*request.inner.seed, 16U);
  EXPECT_EQ(request.inner.files.values(), (std::vector<fs::path>{"a", "b"}));
  EXPECT_TRUE(request.quiet);
  EXPECT_FALSE(request.width);
}

TEST(Parser, ComparesValuesAndWritesBackWhatWasTyped) {
  EXPECT_TRUE(sample("--seed 0x10 --quiet") == sample("--quiet --seed=16"));
  EXPECT_FALSE(sample("--seed 16") == sample("--seed 17"));
  SampleRequest request = sample("--seed 0x10 --quiet");
  request.width.set(3);
  EXPECT_EQ(words_of(request), (Words{"--quiet", "--seed", "0x10", "--width", "3"}));
}

TEST(Parser, RefusesABadOptionByItsName) {
  for (const char* line :
       {"--width 9", "--width 0", "--width x", "--width 1..2", "--width 1,2", "--width",
        "--width ''", "--width --quiet", "--width 1 --width 1", "--widths 1"}) {
    EXPECT_THAT(error_of([&] { sample(line); }), HasSubstr("--width")) << line;
  }
  EXPECT_THROW(sample("--wid 1"), std::invalid_argument);
}

}  // namespace
}  // namespace axfp::test
