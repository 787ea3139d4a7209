// Scales the cosh unit's inner result and rounds it to the unit's format, or gives a special one.
module axfp_cosh_encode #(
    parameter int ExpBits    = 8,
    parameter int FracBits   = 23,
    parameter int FiniteOnly = 0,
    parameter int Algo       = axfp_cosh_pkg::AlgoPoly
) (
    input  logic [                         1:0] direction_i,
    input  logic                                ftz_i,
    input  logic [                         2:0] path_i,
    input  logic [                         7:0] n_i,          // rounded down
    input  logic [axfp_cosh_pkg::FloatBits-1:0] y_i,          // an inner float; w in the high range
    output logic [          ExpBits+FracBits:0] result_o,
    output logic [                         4:0] flags_o
);

  localparam logic [9:0] Bias = (10'd1 << (ExpBits - 1)) - 10'd1;
  localparam logic [9:0] BeyondEveryFormat = 10'd256;  // as a biased exponent

  logic zero, sign;
  logic [9:0] exp, scale;
  logic [22:0] frac;
  assign {zero, sign, exp, frac} = y_i;

  // The kernel rounds w * 2^(n - h) to fp32 first. That is exact unless it overflows, and then
  // the unit's format overflows alike.
  assign scale = axfp_cosh_pkg::is_high(path_i) ? 10'(n_i) - 10'(path_i == axfp_cosh_pkg::PathHigh) : '0;

  logic computed, is_one;
  logic [1:0] kind;
  logic [FracBits+3:0] sig;
  logic [4:0] flags;
  assign is_one = path_i == axfp_cosh_pkg::PathOne;
  assign computed = path_i == axfp_cosh_pkg::PathLow || axfp_cosh_pkg::is_high(path_i);

  always_comb begin
    case (path_i)
      axfp_cosh_pkg::PathNan, axfp_cosh_pkg::PathSignalling: kind = axfp_pkg::KindNan;
      axfp_cosh_pkg::PathInf: kind = axfp_pkg::KindInf;
      default: kind = computed && zero ? axfp_pkg::KindZero : axfp_pkg::KindFinite;
    endcase
  end

  axfp_resize #(
      .InBits (25),
      .OutBits(FracBits + 4),
      .Sticky (1)
  ) u_cut (
      .value_i({2'b01, computed ? frac : 23'b0}),
      .value_o(sig)
  );

  // A huge operand becomes a value beyond every format; intel-ep's overflows to infinity always.
  axfp_round #(
      .ExpBits   (ExpBits),
      .FracBits  (FracBits),
      .FiniteOnly(FiniteOnly)
  ) u_round (
      .direction_i(Algo == axfp_cosh_pkg::AlgoIntelEp && !computed ? axfp_pkg::RoundNearest : direction_i),
      .random_i (1'b0),
      .ftz_i,
      .kind_i     (kind),
      .invalid_i  (path_i == axfp_cosh_pkg::PathSignalling),
      .sign_i     (computed && sign),
      .exp_i      (computed ? exp + scale + Bias - 10'd127 : is_one ? Bias : BeyondEveryFormat),
      .sig_i      (sig),
      .result_o,
      .flags_o    (flags)
  );

  assign flags_o = flags | 5'(computed);

endmodule
