// axfp's own multiplier, as a user's unit with every port. Give rtl/ as --source.
module moded_mul #(parameter int Stages = 2) (
    input  logic       clk_i, rst_ni, valid_i, ready_i, ftz_i,
    input  logic [2:0] rm_i,
    input  logic [7:0] a_i, b_i,
    output logic       valid_o, ready_o,
    output logic [7:0] result_o,
    output logic [4:0] flags_o
);
  axfp_mul #(.ExpBits(4), .FracBits(3), .Stages(Stages)) u_mul (.tag_i(1'b0), .tag_o(), .*);
endmodule
