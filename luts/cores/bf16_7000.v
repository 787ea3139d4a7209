// axfp 544d76b7f6d515cc490e4f6d63e76d6f
// An approximate product of two significands: x and y are Q1.7, and p is Q2.14.
// The top bit of each operand is taken for 1.
// It was found for mred <= 0.007 by:
//   axfp search mul --format bf16 --levels 0.0012,0.0022,0.0042,0.007,0.011,0.018,0.025,0.038 --chains 24 --finalists 12 --evaluations 6020806
module bf16_7000 (
    input  wire [7:0] x, y,
    output wire [15:0] p
);
  wire unused = &{x[7], y[7]};

  wire g0 = ~(x[5] & y[6]);
  wire g1 = ~(x[4] & y[5]);
  wire g2 = ~(g0 | g1);
  wire g3 = ~(y[6] & x[4]);
  wire g4 = ~(~y[5] | ~x[5]);
  wire g5 = ~(~g3 | g4);
  wire g6 = ~(g2 | g5);
  wire g7 = ~(x[2] | y[2]);
  wire g8 = ~(g6 & g7);
  assign p[0] = g8;
  assign p[1] = 1'b1;

  wire g9 = ~(x[3] & y[6]);
  wire g10 = ~(x[2] & y[2]);
  wire g11 = ~(g9 & g10);
  assign p[2] = ~g11;
  assign p[3] = 1'b1;

  wire g12 = ~(y[3] | x[3]);
  wire g13 = ~(y[4] & x[6]);
  wire g14 = ~(g12 | g13);
  wire g15 = ~(x[3] & y[3]);
  wire g16 = ~(g14 | ~g15);
  wire g17 = ~(g16 & g0);
  assign p[4] = g17;
  assign p[5] = g17;
  assign p[6] = x[0];
  assign p[7] = y[0];

  wire g18 = ~(y[3] & x[5]);
  wire g19 = ~(y[5] & x[6]);
  wire g20 = ~(x[4] | y[4]);
  wire g21 = ~(y[4] & x[4]);
  wire g22 = ~(g20 | ~g21);
  wire g23 = ~(g19 | ~g22);
  wire g24 = ~(g23 | ~g21);
  wire g25 = ~(g18 & g24);
  assign p[8] = g25;

  wire g26 = ~(g18 | g13);
  wire g27 = ~(x[6] | g23);
  wire g28 = ~(~g27 & y[3]);
  wire g29 = ~(~y[4] | ~x[5]);
  wire g30 = ~(~g28 | g29);
  wire g31 = ~(g30 | g1);
  wire g32 = ~(g26 | g31);
  wire g33 = ~(g7 & g32);
  wire g34 = ~(y[1] & x[1]);
  wire g35 = ~(g33 & g34);
  wire g36 = ~(y[1] | x[1]);
  wire g37 = ~(g35 & ~g36);
  wire g38 = ~(~g11 | g37);
  wire g39 = ~(g10 | g9);
  wire g40 = ~(g38 | g39);
  wire g41 = ~(g30 & g1);
  wire g42 = ~(~g40 | g41);
  wire g43 = ~(g37 & ~g11);
  wire g44 = ~(~g42 | g43);
  wire g45 = ~(g36 | g35);
  wire g46 = ~(~g42 & g43);
  wire g47 = ~(g45 | g46);
  wire g48 = ~(g44 | g47);
  assign p[9] = g48;

  wire g49 = ~(g46 & g40);
  wire g50 = ~(~g40 & g41);
  wire g51 = ~(g49 & g50);
  wire g52 = ~(~g15 | g12);
  wire g53 = ~(~g52 | ~g13);
  wire g54 = ~(g52 | g13);
  wire g55 = ~(g53 | g54);
  wire g56 = ~(g32 | g55);
  wire g57 = ~(g55 & g32);
  wire g58 = ~(~g56 & g57);
  wire g59 = ~(g6 | g7);
  wire g60 = ~(g59 | ~g8);
  wire g61 = ~(g58 & g60);
  wire g62 = ~(g58 | g60);
  wire g63 = ~(~g61 | g62);
  wire g64 = ~(g51 & g63);
  wire g65 = ~(g63 | g51);
  wire g66 = ~(g64 & ~g65);
  assign p[10] = g66;

  wire g67 = ~(g16 | g0);
  wire g68 = ~(g67 | ~g17);
  wire g69 = ~(g19 & ~g22);
  wire g70 = ~(g69 & ~g23);
  wire g71 = ~(g68 | g70);
  wire g72 = ~(g5 | ~g8);
  wire g73 = ~(g71 | g72);
  wire g74 = ~(g68 & g70);
  wire g75 = ~(g73 & g74);
  wire g76 = ~(~g71 & g74);
  wire g77 = ~(g76 & g72);
  wire g78 = ~(g75 & g77);
  wire g79 = ~(g56 | g62);
  wire g80 = ~(~g78 | g79);
  wire g81 = ~(g79 & ~g78);
  wire g82 = ~(~g80 & g81);
  wire g83 = ~(g65 | ~g49);
  wire g84 = ~(g82 | g83);
  wire g85 = ~(g83 & g82);
  wire g86 = ~(g84 | ~g85);
  assign p[11] = g86;

  wire g87 = ~(y[6] & x[6]);
  wire g88 = ~(y[6] | x[6]);
  wire g89 = ~(~x[5] & ~y[5]);
  wire g90 = ~(g89 & ~g4);
  wire g91 = ~(~g90 | g87);
  wire g92 = ~(g88 | g91);
  wire g93 = ~(~g92 | ~g4);
  wire g94 = ~(g87 & ~g93);
  wire g95 = ~(g94 | g90);
  wire g96 = ~(g95 | g91);
  wire g97 = ~(g96 & g24);
  wire g98 = ~(g96 | g24);
  wire g99 = ~(g97 & ~g98);
  wire g100 = ~(~g74 | ~g17);
  wire g101 = ~(g99 & ~g100);
  wire g102 = ~(g100 & ~g99);
  wire g103 = ~(g101 & g102);
  wire g104 = ~(g81 & g75);
  wire g105 = ~(g103 & g104);
  wire g106 = ~(g104 | g103);
  wire g107 = ~(g106 & g101);
  wire g108 = ~(g105 & g107);
  wire g109 = ~(g85 & g108);
  wire g110 = ~(g85 | g65);
  wire g111 = ~(~g108 & g110);
  wire g112 = ~(g109 & g111);
  assign p[12] = ~g112;

  wire g113 = ~(g102 & g111);
  wire g114 = ~(g113 | ~g107);
  wire g115 = ~(g114 & ~g98);
  wire g116 = ~(g92 | g4);
  wire g117 = ~(~g116 & ~g93);
  wire g118 = ~(g115 & ~g117);
  wire g119 = ~(~g98 | g114);
  wire g120 = ~(g118 | g119);
  wire g121 = ~(g115 | ~g117);
  wire g122 = ~(g120 | g121);
  assign p[13] = g122;

  wire g123 = ~(~g94 | g118);
  wire g124 = ~(g123 & ~g93);
  wire g125 = ~(~g94 & g118);
  wire g126 = ~(g124 & g125);
  assign p[14] = g126;
  assign p[15] = g125;
endmodule
