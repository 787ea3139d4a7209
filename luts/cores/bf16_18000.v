// axfp f189d508f748c10640a852fd6673df53
// An approximate product of two significands: x and y are Q1.7, and p is Q2.14.
// The top bit of each operand is taken for 1.
// It was found for mred <= 0.018 by:
//   axfp search mul --format bf16 --levels 0.0012,0.0022,0.0042,0.007,0.011,0.018,0.025,0.038 --chains 24 --finalists 12 --evaluations 6020806
module bf16_18000 (
    input  wire [7:0] x, y,
    output wire [15:0] p
);
  wire unused = &{x[7], y[7], x[0], y[0], y[1]};
  assign p[0] = y[6];

  wire g0 = ~(x[3] | y[3]);
  wire g1 = ~(y[6] & x[5]);
  wire g2 = ~(x[6] & y[5]);
  wire g3 = ~(g1 & g2);
  wire g4 = ~(x[4] & y[4]);
  wire g5 = ~(y[4] | x[4]);
  wire g6 = ~(g4 & ~g5);
  wire g7 = ~(g3 & g6);
  wire g8 = ~(x[5] | y[5]);
  wire g9 = ~(g7 | g8);
  wire g10 = ~(g6 | g3);
  wire g11 = ~(g9 | g10);
  wire g12 = ~(g0 & g11);
  wire g13 = ~(x[6] & y[4]);
  wire g14 = ~(y[5] & x[5]);
  wire g15 = ~(g13 & g14);
  wire g16 = ~(y[6] & x[4]);
  wire g17 = ~(~g15 & g16);
  wire g18 = ~(x[6] & y[6]);
  wire g19 = ~(g7 | g18);
  wire g20 = ~(~g17 | g19);
  wire g21 = ~(g12 & g20);
  wire g22 = ~(y[6] | x[6]);
  wire g23 = ~(g14 | g22);
  wire g24 = ~(g8 | ~g14);
  wire g25 = ~(g18 & g24);
  wire g26 = ~(~g18 & g8);
  wire g27 = ~(g25 & g26);
  wire g28 = ~(g10 | g5);
  wire g29 = ~(g27 | g28);
  wire g30 = ~(~g23 | g29);
  wire g31 = ~(g21 | g30);
  assign p[1] = g31;
  assign p[2] = g18;

  wire g32 = ~(g28 | g23);
  wire g33 = ~(g27 | g9);
  wire g34 = ~(g32 | g33);
  wire g35 = ~(g11 | g0);
  wire g36 = ~(g31 | g35);
  wire g37 = ~(g36 & g14);
  wire g38 = ~(g29 | g34);
  wire g39 = ~(g37 & g38);
  wire g40 = ~(g34 | ~g39);
  assign p[3] = ~g40;
  assign p[4] = ~g18;
  assign p[5] = x[1];
  assign p[6] = g27;
  assign p[7] = x[2];
  assign p[8] = x[2];

  wire g41 = ~(g12 & y[2]);
  assign p[9] = ~g41;

  wire g42 = ~(x[3] & y[3]);
  assign p[10] = ~g42;

  wire g43 = ~(g35 & g31);
  wire g44 = ~(g39 & g36);
  wire g45 = ~(g43 & g44);
  assign p[11] = g45;

  wire g46 = ~(g38 | g44);
  wire g47 = ~(g46 | ~g39);
  assign p[12] = g47;

  wire g48 = ~(~g22 | g15);
  wire g49 = ~(g48 | ~g26);
  wire g50 = ~(~g40 & g49);
  wire g51 = ~(g30 | g50);
  wire g52 = ~(~g49 & g40);
  wire g53 = ~(g51 | ~g52);
  assign p[13] = g53;

  wire g54 = ~(g18 | g8);
  wire g55 = ~(~g40 & g54);
  wire g56 = ~(g18 & g50);
  wire g57 = ~(g55 & g56);
  assign p[14] = g57;
  assign p[15] = g56;
endmodule
