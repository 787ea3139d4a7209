// axfp 04b59a449ca9687fd8b34580393a61b7
// An approximate product of two significands: x and y are Q1.7, and p is Q2.14.
// The top bit of each operand is taken for 1.
// It was found for mred <= 0.038 by:
//   axfp search mul --format bf16 --levels 0.0012,0.0022,0.0042,0.007,0.011,0.018,0.025,0.038 --chains 24 --finalists 12 --evaluations 6020806
module bf16_38000 (
    input  wire [7:0] x, y,
    output wire [15:0] p
);
  wire unused = &{x[7], y[7], x[0], x[1], x[2], y[0], y[1], y[2]};
  assign p[0] = 1'b0;
  assign p[1] = y[4];
  assign p[2] = 1'b1;
  assign p[3] = x[5];
  assign p[4] = x[3];

  wire g0 = ~(y[4] | x[4]);
  assign p[5] = g0;
  assign p[6] = 1'b1;
  assign p[7] = y[3];

  wire g1 = ~(x[6] & y[6]);
  assign p[8] = g1;
  assign p[9] = y[3];
  assign p[10] = x[3];

  wire g2 = ~(y[4] & x[4]);
  assign p[11] = ~g2;

  wire g3 = ~(x[5] & y[5]);
  wire g4 = ~(y[5] | x[5]);
  wire g5 = ~(g3 | g0);
  wire g6 = ~(g4 | g5);
  wire g7 = ~(~g0 & g6);
  wire g8 = ~(g3 & g7);
  wire g9 = ~(y[6] | x[6]);
  wire g10 = ~(g8 & ~g9);
  wire g11 = ~(g10 & g1);
  wire g12 = ~(g0 | g11);
  wire g13 = ~(g12 | g6);
  wire g14 = ~(g13 | ~g7);
  assign p[12] = g14;

  wire g15 = ~(g10 | g5);
  wire g16 = ~(g8 | ~g9);
  wire g17 = ~(g15 | g16);
  assign p[13] = g17;

  wire g18 = ~(g1 | g10);
  wire g19 = ~(g18 | ~g11);
  assign p[14] = ~g19;
  assign p[15] = g11;
endmodule
