// Rules for Yosys's techmap that turn a pipeline into few gates.

// With the handshake held open, a register only delays its input.
(* techmap_celltype = "$dff $dffe $adff $adffe" *)
module register_as_wire (CLK, EN, ARST, D, Q);
  parameter WIDTH = 1, CLK_POLARITY = 1, EN_POLARITY = 1, ARST_POLARITY = 1, ARST_VALUE = 0;
  input CLK, EN, ARST;
  input [WIDTH-1:0] D;
  output [WIDTH-1:0] Q;
  assign Q = D;
endmodule

// Depth costs nothing in software, so carries ripple. The name sorts before Yosys's own rule.
(* techmap_celltype = "$lcu" *)
module _80_ripple_carry (P, G, CI, CO);
  parameter WIDTH = 2;
  input [WIDTH-1:0] P, G;
  input CI;
  output [WIDTH-1:0] CO;
  assign CO = G | P & {CO, CI};
endmodule
