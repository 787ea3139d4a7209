// a b / 2^Point, with its last Spared bits zero, for fixed-point values.
//
// Each group of four bits of a meets only those bits of b that can reach the result, which halves
// the multiplier. A group drops less than one unit of the last kept place, and the end one more.
module axfp_cr_product #(
    parameter int Point  = 47,
    parameter int ABits  = 41,  // a is below 2^ABits units; so with b and the product
    parameter int BBits  = 41,
    parameter int Spared = 0
) (
    /* verilator lint_off UNUSEDSIGNAL */
    input  logic [Point+1:0] a_i,
    input  logic [Point+1:0] b_i,
    /* verilator lint_on UNUSEDSIGNAL */
    output logic [Point+1:0] product_o
);

  localparam int Groups = (ABits + 3) / 4;
  localparam int SumBits = axfp_pkg::max(ABits + BBits - Point - Spared, 1) + 4;

  logic [4*Groups-1:0] a;
  logic [BBits+3:0] b;
  logic [SumBits-1:0] sum;
  assign a = (4 * Groups)'(a_i[ABits-1:0]);
  assign b = {b_i[BBits-1:0], 4'b0};

  always_comb begin
    sum = '0;
    for (int group = 0; group < Groups; group++) begin
      sum = sum + SumBits'(a[4*group+:4]) * SumBits'(b >> (Point + Spared - 4 * group));
    end
  end

  assign product_o = (Point + 2)'(sum[SumBits-1:4]) << Spared;

endmodule
