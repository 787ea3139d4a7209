// An 8 x 8 multiplier that leaves out the partial products below column 6, and one more bit of b's
// row 0, so that it does not commute. A constant stands in for the mean of what is lost.
module notch8_row #(parameter ROW = 0) (input [7:0] a, input b, output [15:0] row);
  wire [15:0] whole = {8'b0, a & {8{b}}} << ROW;
  assign row = whole & (ROW == 0 ? 16'hFF80 : 16'hFFC0);
endmodule

module notch8 (input [7:0] a, input [7:0] b, output [15:0] out);
  wire [15:0] r[0:7];
  genvar k;
  generate
    for (k = 0; k < 8; k = k + 1) begin : rows
      notch8_row #(k) u_row (a, b[k], r[k]);
    end
  endgenerate
  assign out = r[0] + r[1] + r[2] + r[3] + r[4] + r[5] + r[6] + r[7] + 16'd64;
endmodule
