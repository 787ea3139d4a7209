// a * b + c for any inner floats, as an unrounded inner result (see axfp_float_round).
module axfp_float_fma #(
    parameter int Core             = axfp_pkg::CoreExact,
    parameter int Mant             = 23,
    parameter     TableFile        = "table.hex",
    parameter int MostLeadingZeros = -1
) (
    input  logic [                          1:0] direction_i,  // only for the sign of an exact zero
    input  logic [ axfp_cosh_pkg::FloatBits-1:0] a_i,
    input  logic [ axfp_cosh_pkg::FloatBits-1:0] b_i,
    input  logic [ axfp_cosh_pkg::FloatBits-1:0] c_i,
    output logic [axfp_cosh_pkg::ResultBits-1:0] result_o
);

  // The product stands still at the bottom of a frame, and c slides down from the top. Two bits
  // between them keep a product that is too small to matter below c's guard bit. The product's
  // field ends in a zero, which leaves the frame's last bit to c's sticky bit.
  localparam int FieldBits = axfp_pkg::max(2 * Mant + 3, 30);
  localparam int AddendBits = axfp_cosh_pkg::InnerFracBits + 1;
  localparam int GapBits = 2;
  localparam int FrameBits = AddendBits + GapBits + FieldBits;
  localparam int CountBits = $clog2(FrameBits + 1);

  logic zero, sign;
  logic [9:0] exp;
  logic [2*Mant+2:0] sig;

  axfp_float_product #(
      .Core            (Core),
      .Mant            (Mant),
      .TableFile       (TableFile),
      .MostLeadingZeros(MostLeadingZeros)
  ) u_product (
      .a_i,
      .b_i,
      .product_o({zero, sign, exp, sig})
  );

  logic c_zero, c_sign;
  logic [9:0] c_exp;
  logic [22:0] c_frac;
  assign {c_zero, c_sign, c_exp, c_frac} = c_i;

  // The frame's top bit is this many places above the product's unit.
  localparam int Headroom = AddendBits + GapBits + 1;
  logic [9:0] distance, top_exp;
  logic c_leads;
  assign distance = exp + 10'(Headroom) - c_exp;
  assign c_leads = !c_zero && (zero || distance[9]);
  assign top_exp = c_leads ? c_exp : exp + 10'(Headroom);

  logic [FrameBits-1:0] product, addend;
  assign product = zero ? '0 : FrameBits'(sig) << (FieldBits - $bits(sig));

  axfp_shift_sticky #(
      .Width    (FrameBits),
      .CountBits(CountBits)
  ) u_align (
      .value_i(c_zero ? '0 : {1'b1, c_frac, (FrameBits - AddendBits)'(0)}),
      .count_i(c_leads ? '0 : distance[9:CountBits] != '0 ? '1 : distance[CountBits-1:0]),
      .value_o(addend)
  );

  // addend + ~product is addend - product - 1. If that is negative its complement is the magnitude,
  // and if not it lacks only the one: no second adder is needed for the other order.
  logic subtracts, carry, flipped;
  logic [FrameBits-1:0] raw, magnitude, normalised;
  logic [$clog2(FrameBits)-1:0] places;
  assign subtracts = sign != c_sign;
  assign {carry, raw} = {1'b0, addend} + {1'b0, product ^ {FrameBits{subtracts}}};
  assign flipped = subtracts && !carry;
  assign magnitude = flipped ? ~raw : raw + FrameBits'(subtracts);

  axfp_normalise #(
      .Width(FrameBits)
  ) u_normalise (
      .value_i(magnitude),
      .value_o(normalised),
      .count_o(places)
  );

  logic cancelled;
  assign cancelled = !normalised[FrameBits-1];
  assign result_o = {
    cancelled,
    cancelled ? direction_i == axfp_pkg::RoundDown : c_sign ^ flipped,
    top_exp - 10'(places),
    1'b0,
    normalised[FrameBits-1-:25],
    normalised[FrameBits-26:0] != '0
  };

endmodule
