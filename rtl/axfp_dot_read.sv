// Reads one operand of the dot unit. A finite one is sig_o * 2^(exp_o - bias). Its place is that
// exponent too, but a subnormal has the smallest normal's.
//
// Without Normalise a subnormal stays at its place, with leading zeros, and a zero has no bit set.
module axfp_dot_read #(
    parameter int ExpBits     = 8,
    parameter int FracBits    = 23,
    parameter int FiniteOnly  = 0,
    parameter int Normalise   = 0,
    parameter int WideExpBits = 10   // holds 1 - FracBits to 2^ExpBits - 1, signed
) (
    input  logic [ExpBits+FracBits:0] value_i,
    input  logic                      ftz_i,
    output logic                      zero_o,
    output logic                      inf_o,
    output logic                      nan_o,
    output logic                      signalling_o,
    output logic [       ExpBits-1:0] place_o,
    output logic [   WideExpBits-1:0] exp_o,
    output logic [        FracBits:0] sig_o          // Q1.FracBits
);

  logic [WideExpBits-1:0] normal_exp;
  logic [FracBits-1:0] normal_fraction;

  axfp_unpack #(
      .ExpBits    (ExpBits),
      .FracBits   (FracBits),
      .FiniteOnly (FiniteOnly),
      .WideExpBits(WideExpBits)
  ) u_unpack (
      .value_i,
      .ftz_i,
      .zero_o,
      .inf_o,
      .nan_o,
      .signalling_o,
      .exp_o     (normal_exp),
      .fraction_o(normal_fraction)
  );

  logic [ExpBits-1:0] exp_field;
  logic [FracBits-1:0] frac_field;
  logic is_normal;

  assign {exp_field, frac_field} = value_i[ExpBits+FracBits-1:0];
  assign is_normal = exp_field != '0;
  assign place_o = exp_field | ExpBits'(!is_normal);
  assign exp_o = Normalise != 0 ? normal_exp : WideExpBits'(place_o);
  assign sig_o = Normalise != 0 ? {!zero_o, normal_fraction}
               : {is_normal, frac_field & {FracBits{is_normal || !ftz_i}}};

endmodule
