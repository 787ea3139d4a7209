// axfp 25d2c3454d29075036d4864072df7d27
// An approximate product of two significands: x and y are Q1.7, and p is Q2.14.
// The top bit of each operand is taken for 1.
// It was found for mred <= 0.011 by:
//   axfp search mul --format bf16 --levels 0.0012,0.0022,0.0042,0.007,0.011,0.018,0.025,0.038 --chains 24 --finalists 12 --evaluations 6020806
module bf16_11000 (
    input  wire [7:0] x, y,
    output wire [15:0] p
);
  wire unused = &{x[7], y[7], x[0], y[0]};

  wire g0 = ~(y[4] | x[4]);
  assign p[0] = g0;

  wire g1 = ~(y[4] & x[4]);
  wire g2 = ~(g1 & ~g0);
  assign p[1] = ~g2;
  assign p[2] = 1'b0;

  wire g3 = ~(x[4] & y[5]);
  wire g4 = ~(y[6] & x[4]);
  wire g5 = ~(x[5] & y[5]);
  wire g6 = ~(g4 & g5);
  wire g7 = ~(g3 | g6);
  wire g8 = ~(x[3] & y[6]);
  wire g9 = ~(~g7 & g8);
  wire g10 = ~(x[3] | y[3]);
  wire g11 = ~(g10 | ~x[6]);
  wire g12 = ~(y[3] & g11);
  wire g13 = ~(y[4] & x[5]);
  wire g14 = ~(g12 & g13);
  wire g15 = ~(g9 | g14);
  assign p[3] = g15;
  assign p[4] = 1'b0;

  wire g16 = ~(x[3] & y[3]);
  wire g17 = ~(g11 & y[4]);
  wire g18 = ~(g16 & g17);
  wire g19 = ~(x[5] & y[6]);
  wire g20 = ~(~g18 & g19);
  assign p[5] = g20;

  wire g21 = ~(g18 & ~g19);
  wire g22 = ~(g21 & g20);
  assign p[6] = ~g22;
  assign p[7] = y[1];
  assign p[8] = x[1];

  wire g23 = ~(y[2] & x[2]);
  assign p[9] = ~g23;

  wire g24 = ~(g6 & g3);
  wire g25 = ~(y[2] | x[2]);
  wire g26 = ~(g24 & ~g25);
  wire g27 = ~(g18 & g19);
  wire g28 = ~(y[4] & x[6]);
  wire g29 = ~(g10 & g28);
  wire g30 = ~(g27 & g29);
  wire g31 = ~(g26 & g30);
  wire g32 = ~(g26 | g30);
  wire g33 = ~(g16 | g28);
  wire g34 = ~(g32 | g33);
  wire g35 = ~(g31 & g34);
  wire g36 = ~(g35 & g15);
  wire g37 = ~(g35 | g15);
  wire g38 = ~(~g36 | g37);
  assign p[10] = g38;

  wire g39 = ~(x[6] & y[5]);
  wire g40 = ~(g39 & g2);
  wire g41 = ~(g39 | g2);
  wire g42 = ~(g40 & ~g41);
  wire g43 = ~(~g22 | g42);
  wire g44 = ~(g42 & ~g22);
  wire g45 = ~(g43 | ~g44);
  wire g46 = ~(g6 | ~g45);
  wire g47 = ~(~g34 | g37);
  wire g48 = ~(g46 | g47);
  wire g49 = ~(g6 & ~g45);
  wire g50 = ~(g48 & g49);
  wire g51 = ~(g50 & g49);
  wire g52 = ~(g51 | g46);
  wire g53 = ~(g50 & ~g47);
  wire g54 = ~(~g52 & g53);
  assign p[11] = g54;

  wire g55 = ~(~g41 & g1);
  wire g56 = ~(x[6] & y[6]);
  wire g57 = ~(x[5] | y[5]);
  wire g58 = ~(g57 | ~g5);
  wire g59 = ~(g56 & g58);
  wire g60 = ~(g56 | g58);
  wire g61 = ~(g59 & ~g60);
  wire g62 = ~(g55 | g61);
  wire g63 = ~(g55 & g61);
  wire g64 = ~(g44 & g20);
  wire g65 = ~(g63 | g64);
  wire g66 = ~(g62 | g65);
  wire g67 = ~(g64 & g63);
  wire g68 = ~(g66 & g67);
  wire g69 = ~(g62 & g64);
  wire g70 = ~(g68 & g69);
  wire g71 = ~(g51 & g70);
  wire g72 = ~(~g51 & ~g70);
  wire g73 = ~(g71 & g72);
  assign p[12] = g73;

  wire g74 = ~(x[6] | y[6]);
  wire g75 = ~(g74 | g60);
  wire g76 = ~(g75 | ~g5);
  wire g77 = ~(g76 | g65);
  wire g78 = ~(~g5 & g75);
  wire g79 = ~(g77 & g78);
  wire g80 = ~(g69 & g72);
  wire g81 = ~(g79 & ~g80);
  wire g82 = ~(~g80 | g79);
  wire g83 = ~(g81 & ~g82);
  assign p[13] = g83;

  wire g84 = ~(g82 | g76);
  wire g85 = ~(~g56 & g84);
  wire g86 = ~(~g56 | g84);
  wire g87 = ~(g86 & g21);
  wire g88 = ~(g85 & g87);
  assign p[14] = g88;
  assign p[15] = g87;
endmodule
