#include <atomic>

#include "import/loader/core_loader.hpp"
#include "luts/pair_set.hpp"
#include "support/parallel.hpp"
#include "tests/import/loader/user_core_folder.hpp"

namespace axfp::test {
namespace {

class WideForms : public UserCoreFolder {
 protected:
  UserCore c_core(const std::string& text, int bits) const {
    write("w.c", "#include <stdint.h>\n#include <stdio.h>\n#include <stdlib.h>\n" + text);
    CoreRequest request;
    request.code.c.set(folder / "w.c");
    request.core.mant.set(bits - 1);
    return *load_user_core(request, CoreUse::in_a_unit, context());
  }

  /// What the core says when it meets a pair that no sample has.
  std::string fault_at_rare_pair(const std::string& action) const {
    const UserCore core = c_core(
        "static int stuck;\nuint64_t f(uint64_t a, uint64_t b) {\n"
        "  if (a == 9876543 && b == 12345678) { " +
            action + " }\n  return a * b + stuck;\n}",
        24);
    const std::vector<std::uint32_t> x{9000000, 9876543};
    const std::vector<std::uint32_t> y{9000000, 12345678};
    std::vector<std::uint64_t> products(2);
    return error_of([&] { core.wide->multiply(x, y, products); });
  }
};

TEST_F(WideForms, GatesAndCGiveWholeProductsOnEveryThread) {
  write("w.v",
        "module w(input [31:0] a, b, output [63:0] p); assign p = (a | 32'd1) * b; endmodule");
  CoreRequest request;
  request.code.rtl.set(folder / "w.v");
  const UserCore gates = *load_user_core(request, CoreUse::by_itself, context());
  const UserCore c = c_core("uint64_t f(uint64_t a, uint64_t b) { return (a | 1) * b; }", 32);
  for (const UserCore* core : {&gates, &c}) {
    std::atomic<std::uint64_t> right = 0;
    constexpr std::uint64_t count = 50'001;
    parallel_for(3, 3, [&](TaskQueue&) {
      const PairSet pairs = PairSet::whole_or_varied({32, 32}, Pairs::all, 0, count);
      for_each_batch(*core->multiplier, pairs, [&](const ProductBatch& batch) {
        for (std::size_t k = 0; k < batch.x.size(); ++k)
          right += batch.products[k] == std::uint64_t{batch.x[k] | 1} * batch.y[k] ? 1 : 0;
      });
    });
    EXPECT_EQ(right, 3 * count) << core->name;
  }
}

TEST_F(WideForms, AFaultInTheMiddleOfARunIsNamed) {
  EXPECT_THAT(
      fault_at_rare_pair("fputs(\"my last words\\n\", stderr); abort();"),
      AllOf(HasSubstr("crashed"), HasSubstr("(9876543, 12345678)"), HasSubstr("my last words")));
  EXPECT_THAT(fault_at_rare_pair("exit(0);"), HasSubstr("ended the program"));
  EXPECT_THAT(fault_at_rare_pair("stuck = 1;"), HasSubstr("depends on earlier calls"));
  EXPECT_THAT(fault_at_rare_pair("return 1ULL << 48;"), HasSubstr("more than 48 bits"));
  EXPECT_THAT(fault_at_rare_pair("puts(\"noise\"); fflush(stdout);"), HasSubstr("no std::invalid"));
}

TEST_F(WideForms, TheIdentityAndTheFilesFollowAHeader) {
  const std::string text =
      "#include \"k.h\"\nuint64_t f(uint64_t a, uint64_t b) { return a * b & K; }";
  write("k.h", "#define K ~1ULL\n");
  const UserCore before = c_core(text, 24);
  EXPECT_EQ(c_core(text, 24).identity, before.identity);
  EXPECT_NE(c_core(text, 23).identity, before.identity);
  write("k.h", "#define K ~3ULL\n");
  EXPECT_NE(c_core(text, 24).identity, before.identity);
  EXPECT_THAT(before.files, testing::ElementsAre(folder / "w.c", folder / "k.h"));
}

// (x | 1) y is too large by y where x is even.
TEST_F(WideForms, InfoCountsEveryPairOrSaysThatItSamples) {
  write("w.v", "module w(input [12:0] a, b, output [25:0] p); assign p = (a | 1) * b; endmodule");
  const boost::json::object all = info("--core-rtl w.v");
  EXPECT_EQ(all.at("pairs"), 1 << 26);
  EXPECT_EQ(all.at("mae"), 8191.0 / 4);
  EXPECT_EQ(all.at("wce"), 8191);

  write("w.c", "unsigned long f(unsigned long a, unsigned long b) { return (a | 1) * b; }");
  const boost::json::object sampled = info("--core-c w.c --core-bits 32 --samples 200000");
  EXPECT_EQ(sampled.at("sampled"), true);
  EXPECT_NEAR(sampled.at("mae").as_double(), 1 << 30, 1 << 24);
  expect_refusal("axfp lut make --core-rtl w.v --out w.hex", "limit is n = 12");
}

TEST_F(WideForms, VerilogAndCAreComparedOnCornerCasesToo) {
  write("w.v", "module w(input [15:0] a, b, output [31:0] p); assign p = a * b; endmodule");
  write("w.c", "long f(long a, long b) { return a * b - (a == 65535 && b == 65535); }");
  const Finished run = sh("axfp lut info --core-rtl w.v --core-c w.c --samples 1000");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("sampled pairs differ"));
}

}  // namespace
}  // namespace axfp::test
