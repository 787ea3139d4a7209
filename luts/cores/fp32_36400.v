// axfp f073c542577436c4ee81f60e014d0281
// An approximate product of two significands: x and y are Q1.7, and p is Q2.14.
// The top bit of each operand is taken for 1.
// It was found for mred <= 0.0364 by:
//   axfp search mul --format fp32 --no-flags --levels 0.000082,0.000335,0.00117,0.006,0.0364 --seed 12 --chains 5 --finalists 3 --evaluations 2158562
module fp32_36400 (
    input  wire [7:0] x, y,
    output wire [15:0] p
);
  wire unused = &{x[7], y[7], x[0], x[1], x[2], y[0], y[1], y[2]};
  assign p[0] = 1'b1;
  assign p[1] = 1'b1;
  assign p[2] = 1'b0;
  assign p[3] = 1'b0;
  assign p[4] = 1'b1;
  assign p[5] = 1'b0;
  assign p[6] = 1'b0;
  assign p[7] = 1'b0;
  assign p[8] = 1'b0;
  assign p[9] = 1'b1;
  assign p[10] = y[3];

  wire g0 = ~(x[4] & y[4]);
  wire g1 = ~(x[4] | y[4]);
  wire g2 = ~(g0 & ~g1);
  assign p[11] = g2;

  wire g3 = ~(y[5] & x[5]);
  wire g4 = ~(y[5] | x[5]);
  wire g5 = ~(g3 & ~g4);
  wire g6 = ~(~g1 & g5);
  wire g7 = ~(g5 | ~g1);
  wire g8 = ~(g6 & ~g7);
  wire g9 = ~(~g4 & ~g7);
  wire g10 = ~(x[6] & y[6]);
  wire g11 = ~(g9 & g10);
  wire g12 = ~(x[6] | y[6]);
  wire g13 = ~(g11 & ~g12);
  wire g14 = ~(g8 & g13);
  wire g15 = ~(g9 | g10);
  wire g16 = ~(g15 | g13);
  wire g17 = ~(g16 & x[3]);
  wire g18 = ~(g14 & g17);
  assign p[12] = g18;

  wire g19 = ~(~g12 | g11);
  wire g20 = ~(g13 | g8);
  wire g21 = ~(g19 | g20);
  assign p[13] = g21;
  assign p[14] = ~g16;
  assign p[15] = ~g13;
endmodule
