// Both operands in one word, a result in the top half of another, and an input to tie.
module piped_mul #(parameter DEPTH = 2) (
    input         clk,
    input         negate,
    input  [15:0] pair,
    output [0:15] word
);
  wire [7:0] z;
  reg [8*DEPTH-1:0] delayed;
  small_mul u_mul (.x(pair[15:8]), .y(pair[7:0] ^ {negate, 7'b0}), .z(z), .overflow());
  always @(posedge clk) delayed <= {delayed, z};
  assign word = {delayed[8*DEPTH-1-:8], 8'b0};
endmodule
