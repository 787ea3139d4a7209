#include <fmt/core.h>

#include <string>

#include "support/text.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

class ExactProduct : public Cli {
 protected:
  void SetUp() override { fs::copy(source_path("rtl"), folder / "rtl"); }

  /// Runs `commands` on the module `top` of `files`.
  Finished yosys(const std::string& files, const std::string& top,
                 const std::string& commands) const {
    return sh(fmt::format(
        "yosys -q -p 'read_verilog -sv -formal -defer {}; hierarchy -check -top {}; proc; flatten; "
        "opt -fast; {}' 2>&1",
        files, top, commands));
  }

  /// Proves that each row is its digit times x, but for terms that cancel over all the rows: the 1
  /// that it owes, the 1 that it is owed, and its share of a carry out of the product.
  Finished prove_rows(const std::string& rtl, int bits) const {
    write("rows.sv", R"(module rows #(parameter int Bits = 0) (input [Bits-1:0] x, input [2:0] y);
  for (genvar k = 0; k <= Bits / 2; k++) begin : g_row
    wire [2:0] d = {y[2:1], y[0] && k > 0};
    wire [2*Bits-1:0] row, wide = x, one = 1;
    axfp_booth_row #(Bits, k) u_row (x, d, row);
    wire [2*Bits-1:0] times = d == 1 || d == 2 ? wide : d == 3 ? 2 * wide
                            : d == 4 ? -2 * wide : d == 5 || d == 6 ? -wide : 0;
    wire [2*Bits-1:0] share = (k == 0 ? 4 : 3) * one << Bits + 1;
    always_comb assert (row == (times - d[2] + share << 2 * k) + (d[0] * one << 2 * k - 2));
  end
endmodule
)");
    return yosys(rtl + "/axfp_booth_row.sv rows.sv", fmt::format("rows -chparam Bits {}", bits),
                 "select -assert-min 5 t:$assert t:$check; async2sync; sat -prove-asserts -verify");
  }

  /// The cells that a unit has after constants are folded.
  Finished expect_cells(const std::string& parameters, const std::string& selection) const {
    std::string files;
    for (const char* name :
         {"pkg", "check_parameters", "mul", "mul_lanes", "mode", "unpack", "normalise", "resize",
          "stage", "core", "exact_product", "booth_row", "carry_save", "select_add", "round_decide",
          "round_pack", "round_up", "shift_sticky"}) {
      files += fmt::format(" rtl/axfp_{}.sv", name);
    }
    return yosys(files, "axfp_mul_lanes " + parameters, "select " + selection);
  }
};

TEST_F(ExactProduct, BoothsRowsAreProved) {
  AXFP_NEEDS_PROGRAM("yosys");
  for (const int bits : {9, 11, 24, 53}) {
    const Finished run = prove_rows("rtl", bits);
    EXPECT_EQ(run.status, 0) << bits << run.out;
  }
  plant_bug(folder / "mine", "axfp_booth_row.sv", " || y_i == 3'b111", "");
  EXPECT_THAT(prove_rows("mine", 9).out, HasSubstr("proof did fail"));
}

// Every pair up to M = 5. Above that the four extreme pairs, and random ones.
TEST_F(ExactProduct, IsRightAtEveryWidth) {
  AXFP_NEEDS_PROGRAM("iverilog");
  write("tb.sv", R"(module tb;
  genvar m;
  for (m = 1; m <= 52; m++) begin : g_width
    logic [m-1:0] i, j;
    logic [2*m+1:0] sum, carry, found, wanted;
    int k;
    axfp_exact_product #(m) u_product (i, j, sum, carry);
    axfp_select_add #(2 * m + 2, m + 3) u_add (sum, carry, found);
    initial begin
      for (k = 0; k < (m <= 5 ? 1 << 2 * m : 40); k++) begin
        if (m <= 5) {i, j} = k;
        else if (k < 4) {i, j} = {{m{k[0]}}, {m{k[1]}}};
        else {i, j} = {$random, $random, $random, $random};
        wanted = {1'b1, i} * {1'b1, j};
        #1 if (found !== wanted) $display("wrong at M = %0d: %h %h", m, i, j);
      end
      $display("done");
    end
  end
endmodule
)");
  const Finished run =
      sh("iverilog -g2012 -s tb rtl/axfp_{pkg,exact_product,booth_row,carry_save,select_add}.sv "
         "tb.sv && vvp a.out | uniq -c | xargs");
  EXPECT_EQ(run.out, "52 done\n") << run.err;
}

TEST_F(ExactProduct, PlainProductKeepsAMultiplierCellForDspInference) {
  AXFP_NEEDS_PROGRAM("yosys");
  const Finished built = expect_cells("", "-assert-none t:$mul");
  EXPECT_EQ(built.status, 0) << built.out;
  const Finished plain =
      expect_cells("-chparam PlainProduct 1 -chparam FixedMode 1", "-assert-count 2 t:$mul");
  EXPECT_EQ(plain.status, 0) << plain.out;
}

TEST_F(ExactProduct, PlainProductGivesTheSameResults) {
  plant_bug(folder / "mine", "axfp_mul.sv", "PlainProduct     = 0", "PlainProduct     = 1");
  const Finished run = sh("axfp verify mul --format fp16 --random 100000 --rtl-dir mine");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

}  // namespace
}  // namespace axfp::test
