// The core's unrounded product of two inner floats (see axfp_float_round).
module axfp_float_product #(
    parameter  int Core             = axfp_pkg::CoreExact,
    parameter  int Mant             = 23,
    parameter      TableFile        = "table.hex",
    parameter  int MostLeadingZeros = -1,
    localparam int SigBits          = 2 * Mant + 3
) (
    input  logic [       axfp_cosh_pkg::FloatBits-1:0] a_i,
    input  logic [       axfp_cosh_pkg::FloatBits-1:0] b_i,
    output logic [axfp_cosh_pkg::HeadBits+SigBits-1:0] product_o  // sig is Q2.(2 Mant + 1)
);

  logic a_zero, a_sign, b_zero, b_sign;
  logic [9:0] a_exp, b_exp;
  logic [22:0] a_frac, b_frac;
  assign {a_zero, a_sign, a_exp, a_frac} = a_i;
  assign {b_zero, b_sign, b_exp, b_frac} = b_i;

  logic core_zero, unused_low_bits;
  logic [9:0] scale;
  logic [SigBits-1:0] sig;

  axfp_core #(
      .Core            (Core),
      .Mant            (Mant),
      .TableFile       (TableFile),
      .ScaleBits       (10),
      .MostLeadingZeros(MostLeadingZeros)
  ) u_core (
      .i_i      (a_frac[22-:Mant]),
      .j_i      (b_frac[22-:Mant]),
      .product_i({(2 * Mant + 2) {1'b0}}),
      .zero_o   (core_zero),
      .scale_o  (scale),
      .sig_o    (sig)
  );

  assign unused_low_bits = ^{a_frac, b_frac};
  assign product_o = {
    a_zero || b_zero || core_zero, a_sign ^ b_sign, a_exp + b_exp + scale - 10'd127, sig
  };

endmodule
