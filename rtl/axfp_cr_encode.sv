// The last step of the correctly rounded cosh: corrects an exception, scales the result and rounds
// it to the unit's format, or gives a special value.
module axfp_cr_encode #(
    parameter int ExpBits    = 8,
    parameter int FracBits   = 23,
    parameter int FiniteOnly = 0
) (
    input  logic [               1:0] direction_i,
    input  logic [               2:0] path_i,
    input  logic                      exception_i,
    input  logic [               7:0] m_i,
    input  logic [      FracBits+3:0] y_i,          // Q2.(FracBits + 2)
    output logic [ExpBits+FracBits:0] result_o,
    output logic [               4:0] flags_o
);

  localparam int Bias = axfp_pkg::bias(ExpBits);
  localparam logic [9:0] BeyondEveryFormat = 10'd256;  // as a biased exponent

  // An exception lies just beside a boundary, so the bit below the guard bit says on which side.
  logic [FracBits+2:0] mended;
  assign mended = y_i[FracBits+3:1] + {{(FracBits + 2) {exception_i && !y_i[0]}}, exception_i};

  logic computed, is_nan;
  assign computed = path_i == axfp_cosh_pkg::PathLow;
  assign is_nan   = path_i == axfp_cosh_pkg::PathNan || path_i == axfp_cosh_pkg::PathSignalling;

  // cosh x is irrational, so the sticky bit is set. No result is subnormal, and ftz saves the shifter.
  axfp_round #(
      .ExpBits   (ExpBits),
      .FracBits  (FracBits),
      .FiniteOnly(FiniteOnly)
  ) u_round (
      .direction_i,
      .random_i (1'b0),
      .ftz_i    (1'b1),
      .kind_i   (is_nan ? axfp_pkg::KindNan : path_i == axfp_cosh_pkg::PathInf ? axfp_pkg::KindInf : axfp_pkg::KindFinite),
      .invalid_i(path_i == axfp_cosh_pkg::PathSignalling),
      .sign_i   (1'b0),
      .exp_i    (computed ? 10'(m_i) + 10'(Bias - 1) : path_i == axfp_cosh_pkg::PathOne ? 10'(Bias) : BeyondEveryFormat),
      .sig_i    (computed ? {mended, 1'b1} : {2'b01, {(FracBits + 2) {1'b0}}}),
      .result_o,
      .flags_o
  );

endmodule
