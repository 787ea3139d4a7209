// axfp 18c67edcfa673f05245435d97685f225
// An approximate product of two significands: x and y are Q1.7, and p is Q2.14.
// The top bit of each operand is taken for 1.
// It was found for mred <= 0.0042 by:
//   axfp search mul --format bf16 --levels 0.0012,0.0022,0.0042,0.007,0.011,0.018,0.025,0.038 --chains 24 --finalists 12 --evaluations 6020806
module bf16_4200 (
    input  wire [7:0] x, y,
    output wire [15:0] p
);
  wire unused = &{x[7], y[7]};

  wire g0 = ~(y[4] & x[6]);
  wire g1 = ~(y[4] & x[4]);
  wire g2 = ~(y[5] & x[5]);
  wire g3 = ~(g1 | g2);
  wire g4 = ~(~y[4] | g3);
  wire g5 = ~(x[4] | g4);
  wire g6 = ~(g0 & g5);
  wire g7 = ~(g6 & g1);
  wire g8 = ~(y[5] & x[6]);
  wire g9 = ~(g7 | g8);
  wire g10 = ~(g9 | ~g1);
  wire g11 = ~(y[5] | x[5]);
  wire g12 = ~(g11 | ~g2);
  wire g13 = ~(y[6] & x[6]);
  wire g14 = ~(~g12 | ~g13);
  wire g15 = ~(g13 | g12);
  wire g16 = ~(g14 | g15);
  wire g17 = ~(g10 & g16);
  wire g18 = ~(g17 | g15);
  wire g19 = ~(g16 | g10);
  wire g20 = ~(g18 | g19);
  assign p[0] = g20;
  assign p[1] = 1'b1;
  assign p[2] = 1'b1;

  wire g21 = ~(y[1] | x[1]);
  wire g22 = ~(x[2] & y[2]);
  wire g23 = ~(x[2] | y[2]);
  wire g24 = ~(g22 & ~g23);
  wire g25 = ~(y[3] & x[6]);
  wire g26 = ~(~g24 | g25);
  wire g27 = ~(g25 & ~g24);
  wire g28 = ~(~g26 & g27);
  wire g29 = ~(~g21 & g28);
  wire g30 = ~(g28 | ~g21);
  wire g31 = ~(g29 & ~g30);
  assign p[3] = g31;
  assign p[4] = y[5];

  wire g32 = ~(y[3] | x[3]);
  wire g33 = ~(x[3] & y[3]);
  wire g34 = ~(g32 | ~g33);
  wire g35 = ~(~g34 | g0);
  wire g36 = ~(g35 | ~g33);
  wire g37 = ~(y[6] & x[5]);
  wire g38 = ~(g36 & g37);
  assign p[5] = g38;

  wire g39 = ~(~g21 & g7);
  assign p[6] = g39;
  assign p[7] = x[0];

  wire g40 = ~(x[5] & y[3]);
  wire g41 = ~(y[2] & x[6]);
  wire g42 = ~(g40 & g41);
  wire g43 = ~(g42 | ~g1);
  wire g44 = ~(y[0] | g43);
  wire g45 = ~(y[1] & x[1]);
  wire g46 = ~(y[6] & x[2]);
  wire g47 = ~(g45 & g46);
  wire g48 = ~(y[5] & x[3]);
  wire g49 = ~(g47 | ~g48);
  wire g50 = ~(g44 | g49);
  wire g51 = ~(g49 & g44);
  wire g52 = ~(~g50 & g51);
  assign p[8] = g52;

  wire g53 = ~(g51 & ~g43);
  wire g54 = ~(g47 & ~g48);
  wire g55 = ~(g45 | g46);
  wire g56 = ~(g54 & ~g55);
  wire g57 = ~(x[3] & y[6]);
  wire g58 = ~(x[4] & y[5]);
  wire g59 = ~(g58 | g3);
  wire g60 = ~(g9 | g4);
  wire g61 = ~(~x[5] | g60);
  wire g62 = ~(g59 | g61);
  wire g63 = ~(g57 & g62);
  wire g64 = ~(g62 | g57);
  wire g65 = ~(~g63 | g64);
  wire g66 = ~(g56 | g65);
  wire g67 = ~(g65 & g56);
  wire g68 = ~(g66 | ~g67);
  wire g69 = ~(g42 & ~g1);
  wire g70 = ~(g40 | g41);
  wire g71 = ~(g69 & ~g70);
  wire g72 = ~(g71 | g31);
  wire g73 = ~(g71 & g31);
  wire g74 = ~(~g72 & g73);
  wire g75 = ~(g68 | g74);
  wire g76 = ~(g74 & g68);
  wire g77 = ~(~g75 & g76);
  wire g78 = ~(g53 & g77);
  wire g79 = ~(g53 | g77);
  wire g80 = ~(~g78 | g79);
  assign p[9] = g80;

  wire g81 = ~(~g34 & g0);
  wire g82 = ~(g81 & ~g35);
  wire g83 = ~(g64 | g3);
  wire g84 = ~(g82 & g83);
  wire g85 = ~(g83 | g82);
  wire g86 = ~(g85 & g6);
  wire g87 = ~(g84 & g86);
  wire g88 = ~(g87 | g85);
  wire g89 = ~(~g23 & g27);
  wire g90 = ~(x[4] & y[6]);
  wire g91 = ~(g2 & g90);
  wire g92 = ~(g58 | g37);
  wire g93 = ~(g91 & ~g92);
  wire g94 = ~(g89 & g93);
  wire g95 = ~(g94 | g70);
  wire g96 = ~(g93 | g89);
  wire g97 = ~(g95 | g96);
  wire g98 = ~(g88 | g97);
  wire g99 = ~(g87 | ~g97);
  wire g100 = ~(g98 | g99);
  wire g101 = ~(g30 | g72);
  wire g102 = ~(g100 | g101);
  wire g103 = ~(g101 & g100);
  wire g104 = ~(g103 | g30);
  wire g105 = ~(g102 | g104);
  wire g106 = ~(g76 & g67);
  wire g107 = ~(g105 | g106);
  wire g108 = ~(g106 & g105);
  wire g109 = ~(g108 | g102);
  wire g110 = ~(g107 | g109);
  wire g111 = ~(g110 | g79);
  wire g112 = ~(g109 | g104);
  wire g113 = ~(g79 & g112);
  wire g114 = ~(g113 | g107);
  wire g115 = ~(g111 | g114);
  assign p[10] = g115;

  wire g116 = ~(g114 | ~g112);
  wire g117 = ~(g99 | g85);
  wire g118 = ~(g37 | g36);
  wire g119 = ~(~g118 & g38);
  wire g120 = ~(g8 & g7);
  wire g121 = ~(g120 & ~g9);
  wire g122 = ~(g119 & g121);
  wire g123 = ~(g121 | g119);
  wire g124 = ~(g122 & ~g123);
  wire g125 = ~(g92 | g96);
  wire g126 = ~(g124 | g125);
  wire g127 = ~(g125 & g124);
  wire g128 = ~(g126 | ~g127);
  wire g129 = ~(g117 & g128);
  wire g130 = ~(g116 & g129);
  wire g131 = ~(g117 | g128);
  wire g132 = ~(g130 | g131);
  wire g133 = ~(g131 | ~g129);
  wire g134 = ~(g133 | g116);
  wire g135 = ~(g132 | g134);
  assign p[11] = g135;

  wire g136 = ~(g127 & g129);
  wire g137 = ~(~g118 & ~g123);
  wire g138 = ~(g20 | g137);
  wire g139 = ~(g20 & g137);
  wire g140 = ~(g138 | ~g139);
  wire g141 = ~(~g136 & g140);
  wire g142 = ~(g140 | ~g136);
  wire g143 = ~(g141 & ~g142);
  wire g144 = ~(g143 & g134);
  wire g145 = ~(g143 | g134);
  wire g146 = ~(g144 & ~g145);
  assign p[12] = g146;

  wire g147 = ~(~g139 | g19);
  wire g148 = ~(x[6] | y[6]);
  wire g149 = ~(g15 | g148);
  wire g150 = ~(g149 | ~g2);
  wire g151 = ~(~g2 & g149);
  wire g152 = ~(~g150 & g151);
  wire g153 = ~(g147 & ~g152);
  wire g154 = ~(g142 | g145);
  wire g155 = ~(g153 & g154);
  wire g156 = ~(g154 | g153);
  wire g157 = ~(g156 | g152);
  wire g158 = ~(g157 | g147);
  wire g159 = ~(g158 | g156);
  wire g160 = ~(g155 & g159);
  assign p[13] = g160;

  wire g161 = ~(~g13 & g157);
  wire g162 = ~(g157 | ~g13);
  wire g163 = ~(g162 & g151);
  wire g164 = ~(g161 & g163);
  assign p[14] = g164;
  assign p[15] = g163;
endmodule
