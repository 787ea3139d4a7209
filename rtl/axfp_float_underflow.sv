// Rounds an inner result as fp32 does, subnormals and flushing included, and reads it back as an
// inner float (see axfp_float_round). The result must not overflow.
module axfp_float_underflow (
    input  logic [                          1:0] direction_i,
    input  logic                                 ftz_i,
    input  logic [axfp_cosh_pkg::ResultBits-1:0] result_i,
    output logic [ axfp_cosh_pkg::FloatBits-1:0] float_o
);

  logic zero, sign;
  logic [9:0] exp;
  logic [26:0] sig;
  assign {zero, sign, exp, sig} = result_i;

  logic [31:0] rounded;
  logic [4:0] unused_flags;
  logic unused_inf, unused_nan, unused_signalling;

  axfp_round u_round (
      .direction_i,
      .random_i (1'b0),
      .ftz_i,
      .kind_i   (zero ? axfp_pkg::KindZero : axfp_pkg::KindFinite),
      .invalid_i(1'b0),
      .sign_i   (sign),
      .exp_i    (exp),
      .sig_i    (sig),
      .result_o (rounded),
      .flags_o  (unused_flags)
  );

  logic read_zero;
  logic [9:0] read_exp;
  logic [22:0] read_frac;

  axfp_unpack u_unpack (
      .value_i     (rounded),
      .ftz_i,
      .zero_o      (read_zero),
      .inf_o       (unused_inf),
      .nan_o       (unused_nan),
      .signalling_o(unused_signalling),
      .exp_o       (read_exp),
      .fraction_o  (read_frac)
  );

  assign float_o = {read_zero, rounded[31], read_exp, read_frac};

endmodule
