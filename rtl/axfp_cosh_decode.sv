// Reads the cosh unit's operand, widens it to an inner float, and chooses its path.
module axfp_cosh_decode #(
    parameter int ExpBits    = 8,
    parameter int FracBits   = 23,
    parameter int FiniteOnly = 0,
    parameter int Algo       = axfp_cosh_pkg::AlgoPoly
) (
    input  logic [        ExpBits+FracBits-1:0] magnitude_i,
    input  logic                                ftz_i,
    output logic [                         2:0] path_o,
    output logic [axfp_cosh_pkg::FloatBits-1:0] x_o
);

  localparam logic [30:0] FirstHigh = 31'h42AEAC4E;  // 87.336533, about 126 ln 2
  localparam logic [30:0] LastHigh = 31'h42B2D4FC;  // 89.415985, the last x whose cosh fits fp32
  localparam logic [9:0] Rebias = 10'(127 - axfp_pkg::bias(ExpBits));

  logic zero, infinite, nan, signalling;
  logic [9:0] exp;
  logic [FracBits-1:0] fraction;

  axfp_unpack #(
      .ExpBits   (ExpBits),
      .FracBits  (FracBits),
      .FiniteOnly(FiniteOnly)
  ) u_unpack (
      .value_i     ({1'b0, magnitude_i}),
      .ftz_i,
      .zero_o      (zero),
      .inf_o       (infinite),
      .nan_o       (nan),
      .signalling_o(signalling),
      .exp_o       (exp),
      .fraction_o  (fraction)
  );

  assign x_o = {2'b00, exp + Rebias, 23'(fraction) << (23 - FracBits)};

  // A subnormal is far below either limit, so the comparisons need not wait for the normaliser.
  logic [30:0] widened;
  assign widened = (31'(magnitude_i) << (23 - FracBits)) + {Rebias[7:0], 23'b0};

  always_comb begin
    if (signalling) path_o = axfp_cosh_pkg::PathSignalling;
    else if (nan) path_o = axfp_cosh_pkg::PathNan;
    else if (infinite) path_o = axfp_cosh_pkg::PathInf;
    else if (zero) path_o = axfp_cosh_pkg::PathOne;
    else if (widened > LastHigh) path_o = axfp_cosh_pkg::PathHuge;
    else if (widened < FirstHigh) path_o = axfp_cosh_pkg::PathLow;
    else if (Algo == axfp_cosh_pkg::AlgoIntelEp && widened[30:1] == FirstHigh[30:1])
      path_o = axfp_cosh_pkg::PathDoubled;
    else path_o = axfp_cosh_pkg::PathHigh;
  end

endmodule
