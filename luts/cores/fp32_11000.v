// axfp 75e1875a2e9065502a036449f38453b4
// An approximate product of two significands: x and y are Q1.7, and p is Q2.14.
// The top bit of each operand is taken for 1.
// It was found for mred <= 0.011 by:
//   axfp search mul --format fp32 --no-flags --levels 0.0025,0.006,0.011,0.02,0.036,0.04 --chains 24 --finalists 16 --evaluations 19567541
module fp32_11000 (
    input  wire [7:0] x, y,
    output wire [15:0] p
);
  wire unused = &{x[7], y[7], x[0], y[0]};
  assign p[0] = 1'b0;
  assign p[1] = 1'b1;
  assign p[2] = 1'b1;
  assign p[3] = 1'b1;
  assign p[4] = 1'b1;
  assign p[5] = 1'b0;
  assign p[6] = 1'b1;
  assign p[7] = x[1];
  assign p[8] = y[1];

  wire g0 = ~(y[4] | x[4]);
  wire g1 = ~(y[4] & x[4]);
  wire g2 = ~(~g1 | g0);
  wire g3 = ~(y[5] & x[6]);
  wire g4 = ~(g2 & g3);
  wire g5 = ~(g0 | ~g4);
  wire g6 = ~(y[5] & x[4]);
  wire g7 = ~(y[6] & x[5]);
  wire g8 = ~(y[4] & x[6]);
  wire g9 = ~(y[3] & x[3]);
  wire g10 = ~(x[3] | y[3]);
  wire g11 = ~(~g9 | g10);
  wire g12 = ~(g8 & g11);
  wire g13 = ~(~g12 | g10);
  wire g14 = ~(g7 & ~g13);
  wire g15 = ~(g14 | ~g9);
  wire g16 = ~(g6 | g15);
  wire g17 = ~(g16 | x[2]);
  wire g18 = ~(~y[2] | g17);
  wire g19 = ~(y[6] & x[4]);
  wire g20 = ~(x[5] & y[5]);
  wire g21 = ~(g19 & g20);
  wire g22 = ~(g18 & ~g21);
  wire g23 = ~(g17 & ~y[2]);
  wire g24 = ~(g22 & g23);
  wire g25 = ~(g5 | g24);
  assign p[9] = ~g25;

  wire g26 = ~(y[3] & x[6]);
  wire g27 = ~(g26 & g6);
  wire g28 = ~(x[5] & y[4]);
  wire g29 = ~(x[3] & y[6]);
  wire g30 = ~(g28 & g29);
  wire g31 = ~(g27 | g30);
  wire g32 = ~(~g13 | g7);
  wire g33 = ~(g11 | g8);
  wire g34 = ~(g32 | g33);
  wire g35 = ~(g34 & g12);
  wire g36 = ~(g21 & g23);
  wire g37 = ~(~g21 & g24);
  wire g38 = ~(g36 & g37);
  wire g39 = ~(g38 & ~g18);
  wire g40 = ~(g35 | g39);
  wire g41 = ~(g39 | g16);
  wire g42 = ~(g41 | ~g35);
  wire g43 = ~(g40 | g42);
  wire g44 = ~(~g31 | g43);
  wire g45 = ~(~g31 & g43);
  wire g46 = ~(g44 | ~g45);
  assign p[10] = g46;

  wire g47 = ~(~g42 & g45);
  wire g48 = ~(g3 | g2);
  wire g49 = ~(g48 | ~g4);
  wire g50 = ~(g32 | g15);
  wire g51 = ~(g49 | g50);
  wire g52 = ~(g49 & g50);
  wire g53 = ~(g51 | ~g52);
  wire g54 = ~(g36 | g53);
  wire g55 = ~(g36 & g53);
  wire g56 = ~(~g54 & g55);
  wire g57 = ~(g47 & g56);
  wire g58 = ~(g56 | g47);
  wire g59 = ~(g57 & ~g58);
  assign p[11] = g59;

  wire g60 = ~(x[5] | y[5]);
  wire g61 = ~(g60 | ~g20);
  wire g62 = ~(y[6] & x[6]);
  wire g63 = ~(g61 & g62);
  wire g64 = ~(g61 | g62);
  wire g65 = ~(g63 & ~g64);
  wire g66 = ~(g5 | g65);
  wire g67 = ~(g65 & g5);
  wire g68 = ~(g66 | ~g67);
  wire g69 = ~(~g52 | g15);
  wire g70 = ~(g68 | g69);
  wire g71 = ~(g69 & g68);
  wire g72 = ~(~g70 & g71);
  wire g73 = ~(g58 | ~g55);
  wire g74 = ~(g72 & g73);
  wire g75 = ~(g73 | g72);
  wire g76 = ~(g74 & ~g75);
  assign p[12] = g76;

  wire g77 = ~(g75 | g70);
  wire g78 = ~(y[6] | x[6]);
  wire g79 = ~(g78 | g64);
  wire g80 = ~(~g20 & g79);
  wire g81 = ~(g80 & g67);
  wire g82 = ~(g77 | g81);
  wire g83 = ~(g79 | ~g20);
  wire g84 = ~(g82 & g83);
  wire g85 = ~(g82 | g83);
  wire g86 = ~(g85 | ~g80);
  wire g87 = ~(g84 & g86);
  wire g88 = ~(g77 & g81);
  wire g89 = ~(g87 & g88);
  assign p[13] = g89;

  wire g90 = ~(g62 | ~g85);
  wire g91 = ~(g86 & g62);
  wire g92 = ~(~g90 & g91);
  assign p[14] = g92;
  assign p[15] = g91;
endmodule
