// A carry-select adder: the bits above LowBits are added both with and without a carry, and the
// low bits' carry chooses. With LowBits of Width or more it is a plain adder.
//
// A prefix adder would be faster as drawn, but ABC's area optimisation turns it into a ripple.
module axfp_select_add #(
    parameter int Width   = 8,
    parameter int LowBits = 4
) (
    input  logic [Width-1:0] a_i,
    input  logic [Width-1:0] b_i,
    output logic [Width-1:0] sum_o
);

  if (LowBits >= Width) begin : g_plain
    assign sum_o = a_i + b_i;

  end else begin : g_select
    logic [LowBits-1:0] low;
    logic [Width-1:LowBits] high, high_plus_one;
    logic carry;

    assign {carry, low} = {1'b0, a_i[LowBits-1:0]} + {1'b0, b_i[LowBits-1:0]};
    assign high = a_i[Width-1:LowBits] + b_i[Width-1:LowBits];
    assign high_plus_one = a_i[Width-1:LowBits] + b_i[Width-1:LowBits] + 1'b1;
    assign sum_o = {carry ? high_plus_one : high, low};
  end

endmodule
