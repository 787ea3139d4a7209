#include "import/loader/product_range.hpp"

#include <fmt/core.h>

#include <boost/json/parse.hpp>

#include "design/normaliser.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

/// All products are 1 but the last.
Table table_ending_in(std::uint32_t last) {
  std::vector<std::uint32_t> products(64, 64);
  products.back() = last;
  return {3, products};
}

std::optional<int> proved_for(int bits, const std::string& product) {
  return prove_leading_zeros(
      fmt::format(
          "module axfp_user_core #(parameter int Bits = {}) (input logic [Bits-1:0] x_i, y_i,\n"
          "    output logic [2*Bits-1:0] product_o);\n  assign product_o = {};\nendmodule\n",
          bits, product),
      bits, context());
}

TEST(ProductRange, ATablesLeastProductSizesTheNormaliser) {
  EXPECT_EQ(leading_zeros_in(table_ending_in(255)), 0);
  EXPECT_EQ(leading_zeros_in(table_ending_in(63)), 1);
  EXPECT_EQ(leading_zeros_in(table_ending_in(32)), 1);
  EXPECT_EQ(leading_zeros_in(table_ending_in(31)), 2);
  EXPECT_EQ(leading_zeros_in(table_ending_in(1)), 6);
  EXPECT_EQ(leading_zeros_in(table_ending_in(0)), std::nullopt);
}

TEST(ProductRange, WideProductsAreProvedToNeedNoNormaliser) {
  EXPECT_EQ(proved_for(24, "x_i * y_i"), 0);
  EXPECT_EQ(proved_for(32, "x_i * y_i"), 0);
}

TEST(ProductRange, OneSmallProductWidensTheNormaliser) {
  const auto but_once = [](const std::string& product) {
    return proved_for(16, "x_i == 16'hA5C3 && y_i == 16'h9E37 ? " + product + " : x_i * y_i");
  };
  EXPECT_EQ(but_once("32'h40000000"), 0);
  EXPECT_EQ(but_once("32'h3FFFFFFF"), 2);
  EXPECT_EQ(but_once("32'h0FFFFFFF"), 6);
  EXPECT_EQ(but_once("32'd1"), 30);
  EXPECT_EQ(but_once("32'd0"), std::nullopt);
  // The largest product wraps round to zero.
  EXPECT_EQ(proved_for(16, "x_i * y_i + 32'h1FFFE"), 0);
  EXPECT_EQ(proved_for(16, "x_i * y_i + 32'h1FFFF"), std::nullopt);
}

TEST(ProductRange, OnlyTablesOfWholeProductsSetMostLeadingZeros) {
  EXPECT_EQ(rtl_leading_zeros(design_of("mul --lut drum_8x8.bin")), 0);
  EXPECT_EQ(rtl_leading_zeros(design_of("mul --lut mbm_6.bin")), std::nullopt);
  EXPECT_EQ(rtl_leading_zeros(design_of("mul --core drum")), std::nullopt);
}

class UserCoreNormaliser : public Cli {
 protected:
  void SetUp() override {
    write("star8.v", "module star8(input [7:0] a,b, output [15:0] p); assign p=a*b; endmodule\n");
  }
};

TEST_F(UserCoreNormaliser, AUsersProductCostsWhatTheExactCoreDoes) {
  const Finished run = sh("axfp sweep mul --format bf16 --core-rtl star8.v --core exact --out out");
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, AllOf(HasSubstr("core_area"), HasSubstr("core_delay")));
  EXPECT_THAT(read("out/sweep.csv"), HasSubstr("delay_unit,core_area,core_delay,"));
  const boost::json::value rows = boost::json::parse(read("out/sweep.json")).at("rows");
  const auto figure = [&](int row, const char* name) {
    return rows.at(row).at(name).to_number<double>();
  };
  for (const char* name : {"area", "delay", "core_area", "core_delay"})
    EXPECT_NEAR(figure(1, name) / figure(0, name), 1, 0.03) << name;
  EXPECT_THAT(figure(0, "core_area") / figure(0, "area"),
              AllOf(testing::Gt(0.5), testing::Lt(0.75)));
}

TEST_F(UserCoreNormaliser, AShortNormaliserTakesTheLeastProductThatItWasBuiltFor) {
  // Three leading zeros need the first step of a third level.
  write("low.v",
        "module low(input [3:0] a, b, output [7:0] p);\n  wire [7:0] whole = a * b;\n"
        "  assign p = whole >> a[1:0];\nendmodule\n");
  const Finished run =
      sh("axfp verify mul --format e4m3fn --core-rtl low.v --exhaustive --engines cpu,netlist-cpu");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

TEST_F(UserCoreNormaliser, AFaultInTheRounderIsNotBlamedOnTheCore) {
  plant_bug(folder / "rtl", "axfp_round_decide.sv", "&& !axfp_pkg::rounds_away",
            "&& axfp_pkg::rounds_away");
  const Reported run = with_report(
      "axfp verify mul --format e5m2 --core-rtl star8.v --rtl-dir rtl --round up 57344 57344");
  EXPECT_EQ(run.status, 1) << run.err;
  EXPECT_EQ(run.at("/first_mismatch/stage"), "round");
  EXPECT_THAT(run.out, AllOf(HasSubstr("round_q.result"), Not(HasSubstr("core_q"))));
}

}  // namespace
}  // namespace axfp::test
