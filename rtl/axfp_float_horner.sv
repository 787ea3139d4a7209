// One step of a polynomial on inner floats (see axfp_float_round): a * b + c, rounded once.
//
// c must be zero, or positive and more than twice the product's magnitude. Then only the product
// is aligned, to 27 bits, and the sum moves by one place at most: a third of a general adder.
module axfp_float_horner #(
    parameter int Core             = axfp_pkg::CoreExact,
    parameter int Mant             = 23,
    parameter     TableFile        = "table.hex",
    parameter int MostLeadingZeros = -1
) (
    input  logic [                         1:0] direction_i,
    input  logic [axfp_cosh_pkg::FloatBits-1:0] a_i,
    input  logic [axfp_cosh_pkg::FloatBits-1:0] b_i,
    input  logic [axfp_cosh_pkg::FloatBits-1:0] c_i,
    output logic [axfp_cosh_pkg::FloatBits-1:0] float_o
);

  logic zero, sign;
  logic [9:0] exp;
  logic [2*Mant+2:0] whole_sig;
  logic [26:0] sig;

  axfp_float_product #(
      .Core            (Core),
      .Mant            (Mant),
      .TableFile       (TableFile),
      .MostLeadingZeros(MostLeadingZeros)
  ) u_product (
      .a_i,
      .b_i,
      .product_o({zero, sign, exp, whole_sig})
  );

  axfp_resize #(
      .InBits (2 * Mant + 3),
      .OutBits(27),
      .Sticky (1)
  ) u_cut (
      .value_i(whole_sig),
      .value_o(sig)
  );

  logic c_zero, unused_c_sign;
  logic [9:0] c_exp;
  logic [22:0] c_frac;
  assign {c_zero, unused_c_sign, c_exp, c_frac} = c_i;

  // Read as Q1.26, the product's significand is one binade higher than its exponent says.
  logic [9:0] distance;
  logic [26:0] aligned;
  assign distance = c_exp - exp - 10'd1;

  axfp_shift_sticky #(
      .Width    (27),
      .CountBits(5)
  ) u_align (
      .value_i(zero ? 27'd0 : sig),
      .count_i(distance[9:5] != '0 ? 5'd31 : distance[4:0]),
      .value_o(aligned)
  );

  logic [27:0] sum;  // Q2.26, in (1/2, 3)
  assign sum = {2'b01, c_frac, 3'b0} + ({1'b0, aligned} ^ {28{sign}}) + 28'(sign);

  logic [axfp_cosh_pkg::ResultBits-1:0] result;
  assign result = c_zero ? {zero, sign, exp, sig}
                : sum[27] ? {2'b00, c_exp, sum[27:2], |sum[1:0]}
                : {2'b00, c_exp - 10'd1, sum[26:0]};

  axfp_float_round u_round (
      .direction_i,
      .result_i(result),
      .float_o
  );

endmodule
