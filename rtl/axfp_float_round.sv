// Rounds an inner result of the cosh unit to an inner float: fp32's precision, no exponent limits.
//
// An inner float is {zero, sign, exp[9:0], frac[22:0]}, always normalised, with fp32's bias on a
// signed exponent. An inner result has sig[26:0] in place of frac: Q2.25 in [1, 4), last bit sticky.
module axfp_float_round (
    input  logic [                          1:0] direction_i,
    input  logic [axfp_cosh_pkg::ResultBits-1:0] result_i,
    output logic [ axfp_cosh_pkg::FloatBits-1:0] float_o
);

  logic zero, sign;
  logic [9:0] exp;
  logic [26:0] sig;
  assign {zero, sign, exp, sig} = result_i;

  logic [22:0] truncated;
  logic guard, sticky, increment;
  assign {truncated, guard, sticky} = sig[26] ? {sig[25:2], |sig[1:0]} : sig[24:0];
  assign increment = axfp_pkg::rounds_up(direction_i, sign, {truncated[0], guard, sticky});

  // A carry out of the fraction counts into the exponent.
  assign float_o = {zero, sign, {exp + 10'(sig[26]), truncated} + 33'(increment)};

endmodule
