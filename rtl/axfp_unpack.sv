// Classifies an operand and normalises it to (1 + fraction) * 2^(exp - bias).
// With ftz_i tied high, synthesis removes the normaliser.
module axfp_unpack #(
    parameter int ExpBits     = 8,
    parameter int FracBits    = 23,
    parameter int FiniteOnly  = 0,
    parameter int WideExpBits = 10   // holds 1 - FracBits to 2^ExpBits - 1, signed
) (
    input  logic        [  ExpBits+FracBits:0] value_i,
    input  logic                               ftz_i,
    output logic                               zero_o,
    output logic                               inf_o,
    output logic                               nan_o,
    output logic                               signalling_o,
    output logic signed [     WideExpBits-1:0] exp_o,
    output logic        [        FracBits-1:0] fraction_o
);

  logic                sign;
  logic [ ExpBits-1:0] exp_field;
  logic [FracBits-1:0] frac_field;
  assign {sign, exp_field, frac_field} = value_i;

  // An FNUZ format has its NaN in the place of -0.
  logic is_fnuz_nan;
  assign is_fnuz_nan = FiniteOnly >= axfp_pkg::Fnuz && sign && exp_field == '0 && frac_field == '0;

  assign zero_o = exp_field == '0 && (ftz_i || frac_field == '0) && !is_fnuz_nan;
  assign inf_o = FiniteOnly == axfp_pkg::Ieee && &exp_field && frac_field == '0;
  assign nan_o = FiniteOnly == axfp_pkg::Ieee ? &exp_field && frac_field != '0
               : axfp_pkg::has_nan_on_top(ExpBits, FiniteOnly) ? &exp_field && &frac_field
               : is_fnuz_nan;
  assign signalling_o = nan_o && !frac_field[FracBits-1] && !is_fnuz_nan;

  logic subnormal, unused_leading_one;
  logic [$clog2(FracBits+1)-1:0] places;
  assign subnormal = exp_field == '0 && !ftz_i;

  axfp_normalise #(
      .Width(FracBits + 1)
  ) u_normalise (
      .value_i({!subnormal, frac_field}),
      .value_o({unused_leading_one, fraction_o}),
      .count_o(places)
  );

  assign exp_o = subnormal ? WideExpBits'(1) - WideExpBits'(places) : WideExpBits'(exp_field);

endmodule
