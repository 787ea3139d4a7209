// The multiplier `rough` of make_cases.py.
module rough (input [4:0] x, input [4:0] y, output [9:0] product);
  assign product = {1'b0, x} == y + 6'd1 ? 10'd0 : {x[4:1], 1'b0} * y >> y[1:0];
endmodule
