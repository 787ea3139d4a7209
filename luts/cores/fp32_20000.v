// axfp b3bb3b9f6f648dc48010ab4807d8c18f
// An approximate product of two significands: x and y are Q1.7, and p is Q2.14.
// The top bit of each operand is taken for 1.
// It was found for mred <= 0.02 by:
//   axfp search mul --format fp32 --no-flags --levels 0.0025,0.006,0.011,0.02,0.036,0.04 --chains 24 --finalists 16 --evaluations 19567541
module fp32_20000 (
    input  wire [7:0] x, y,
    output wire [15:0] p
);
  wire unused = &{x[7], y[7], x[0], x[1], y[0], y[1]};
  assign p[0] = 1'b1;
  assign p[1] = 1'b0;
  assign p[2] = 1'b1;
  assign p[3] = 1'b1;
  assign p[4] = 1'b1;
  assign p[5] = 1'b1;
  assign p[6] = 1'b1;
  assign p[7] = 1'b1;
  assign p[8] = x[2];
  assign p[9] = y[2];

  wire g0 = ~(x[5] & y[5]);
  wire g1 = ~(y[3] & x[3]);
  wire g2 = ~(y[3] | x[3]);
  wire g3 = ~(g1 & ~g2);
  wire g4 = ~(~g0 | g3);
  wire g5 = ~(y[6] & x[6]);
  wire g6 = ~(x[5] | y[5]);
  wire g7 = ~(g6 | ~g0);
  wire g8 = ~(x[4] | y[4]);
  wire g9 = ~(y[4] & x[4]);
  wire g10 = ~(g9 & ~g8);
  wire g11 = ~(~g2 | g10);
  wire g12 = ~(g8 | g11);
  wire g13 = ~(g7 & g12);
  wire g14 = ~(g0 & g13);
  wire g15 = ~(~g5 & g14);
  wire g16 = ~(~g5 | g14);
  wire g17 = ~(x[6] | y[6]);
  wire g18 = ~(g16 | g17);
  wire g19 = ~(g7 | g12);
  wire g20 = ~(g19 | ~g13);
  wire g21 = ~(g18 & g20);
  wire g22 = ~(g15 & g21);
  wire g23 = ~(g4 | g22);
  assign p[10] = g23;

  wire g24 = ~(~g2 & g10);
  wire g25 = ~(g24 & ~g11);
  wire g26 = ~(g17 & g16);
  wire g27 = ~(g25 & g26);
  wire g28 = ~(y[5] & y[6]);
  wire g29 = ~(x[5] & x[6]);
  wire g30 = ~(g28 & g29);
  wire g31 = ~(~g30 & g20);
  wire g32 = ~(g27 | g31);
  wire g33 = ~(g32 | g18);
  wire g34 = ~(g25 & g33);
  wire g35 = ~(g3 | ~g30);
  wire g36 = ~(g33 | g35);
  wire g37 = ~(g36 & g18);
  wire g38 = ~(g34 & g37);
  assign p[11] = g38;

  wire g39 = ~(g25 & g18);
  wire g40 = ~(g33 & g20);
  wire g41 = ~(g39 & g40);
  assign p[12] = g41;

  wire g42 = ~(g33 & g26);
  wire g43 = ~(g42 & g21);
  assign p[13] = g43;

  wire g44 = ~(~g33 & g15);
  assign p[14] = g44;
  assign p[15] = ~g33;
endmodule
