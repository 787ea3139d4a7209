// Rounds a value and packs it into a format, with its flags. Zeros, infinities and NaNs keep their
// kind, where the format has it.
//
// A finite value is sig_i * 2^(exp_i - bias), with sig_i in [1, 4). The two halves are separate
// cells, so that a unit can put a register between them.
module axfp_round #(
    parameter  int ExpBits      = 8,
    parameter  int FracBits     = 23,
    parameter  int FiniteOnly   = 0,
    parameter  int WideExpBits  = 10,  // holds 2^ExpBits and -SigBits, signed
    parameter  int MoreRounding = 0,
    parameter  int Overflow     = 0,
    parameter  int TinyBefore   = 0,
    parameter  int RandomBits   = 0,
    localparam int GuardBits    = RandomBits > 1 ? RandomBits : 1,
    localparam int SigBits      = FracBits + GuardBits + 3
) (
    input  logic        [  1+MoreRounding:0] direction_i,
    input  logic        [     GuardBits-1:0] random_i,
    input  logic                             ftz_i,
    input  logic        [               1:0] kind_i,
    input  logic                             invalid_i,
    input  logic                             sign_i,
    input  logic signed [   WideExpBits-1:0] exp_i,
    input  logic        [       SigBits-1:0] sig_i,        // 2 integer bits, fraction, guard, sticky
    output logic        [ExpBits+FracBits:0] result_o,
    output logic        [               4:0] flags_o
);

  localparam int DecisionBits = axfp_pkg::decision_bits(ExpBits, FracBits);

  logic [DecisionBits-1:0] decision;

  axfp_round_decide #(
      .ExpBits     (ExpBits),
      .FracBits    (FracBits),
      .FiniteOnly  (FiniteOnly),
      .WideExpBits (WideExpBits),
      .MoreRounding(MoreRounding),
      .Overflow    (Overflow),
      .TinyBefore  (TinyBefore),
      .RandomBits  (RandomBits)
  ) u_decide (
      .direction_i,
      .random_i,
      .ftz_i,
      .sign_i,
      .exp_i,
      .sig_i,
      .decision_o(decision)
  );

  axfp_round_pack #(
      .ExpBits   (ExpBits),
      .FracBits  (FracBits),
      .FiniteOnly(FiniteOnly),
      .Overflow  (Overflow)
  ) u_pack (
      .kind_i,
      .invalid_i,
      .sign_i,
      .decision_i(decision),
      .result_o,
      .flags_o
  );

endmodule
