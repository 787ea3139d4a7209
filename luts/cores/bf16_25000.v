// axfp 6e2bcf973488d80da35b6c34f2194555
// An approximate product of two significands: x and y are Q1.7, and p is Q2.14.
// The top bit of each operand is taken for 1.
// It was found for mred <= 0.025 by:
//   axfp search mul --format bf16 --levels 0.0012,0.0022,0.0042,0.007,0.011,0.018,0.025,0.038 --chains 24 --finalists 12 --evaluations 6020806
module bf16_25000 (
    input  wire [7:0] x, y,
    output wire [15:0] p
);
  wire unused = &{x[7], y[7], x[0], x[2], y[0], y[1]};

  wire g0 = ~(y[4] & x[4]);
  assign p[0] = g0;

  wire g1 = ~(x[4] | y[4]);
  wire g2 = ~(g1 | ~g0);
  wire g3 = ~(x[3] | y[3]);
  wire g4 = ~(g2 & ~g3);
  wire g5 = ~(g4 & g0);
  assign p[1] = g5;
  assign p[2] = x[1];

  wire g6 = ~(x[6] | y[6]);
  wire g7 = ~(x[5] | y[5]);
  wire g8 = ~(x[5] & y[5]);
  wire g9 = ~(g8 & ~g7);
  wire g10 = ~(g9 | g5);
  wire g11 = ~(g7 | g10);
  wire g12 = ~(~g6 | g11);
  wire g13 = ~(g11 & ~g6);
  wire g14 = ~(y[6] & x[6]);
  wire g15 = ~(g13 & g14);
  wire g16 = ~(g12 | g15);
  wire g17 = ~(g5 & g9);
  wire g18 = ~(g17 & ~g10);
  wire g19 = ~(g16 | g18);
  assign p[3] = g19;
  assign p[4] = g4;
  assign p[5] = g16;
  assign p[6] = ~g7;
  assign p[7] = y[2];
  assign p[8] = y[2];
  assign p[9] = g16;

  wire g20 = ~(y[3] & x[3]);
  wire g21 = ~(g20 & ~g3);
  assign p[10] = g21;

  wire g22 = ~(g14 | g13);
  wire g23 = ~(g2 | ~g3);
  wire g24 = ~(g23 | ~g4);
  wire g25 = ~(g24 | g15);
  wire g26 = ~(g22 | g25);
  assign p[11] = g26;

  wire g27 = ~(g15 | g18);
  wire g28 = ~(g25 | g24);
  wire g29 = ~(g27 | g28);
  assign p[12] = g29;

  wire g30 = ~(g19 | g12);
  assign p[13] = g30;

  wire g31 = ~(g15 & g26);
  assign p[14] = g31;
  assign p[15] = g15;
endmodule
