// A full adder for each bit, so that no carry ripples: sum_o + carry_o = a_i + b_i + c_i,
// modulo 2^Width.
module axfp_carry_save #(
    parameter int Width = 8
) (
    input  logic [Width-1:0] a_i,
    input  logic [Width-1:0] b_i,
    input  logic [Width-1:0] c_i,
    output logic [Width-1:0] sum_o,
    output logic [Width-1:0] carry_o
);

  logic unused_carry;
  assign sum_o = a_i ^ b_i ^ c_i;
  assign {unused_carry, carry_o} = {a_i & b_i | (a_i ^ b_i) & c_i, 1'b0};

endmodule
