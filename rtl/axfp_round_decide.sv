// The first half of axfp_round: cuts a significand to the result's places, and decides whether it
// goes up and whether it is out of range.
//
// A product arrives late and its exponent early, so every comparison looks at exp_i alone and the
// significand only selects. With the mode tied to ftz, synthesis removes the shifter.
module axfp_round_decide #(
    parameter  int ExpBits      = 8,
    parameter  int FracBits     = 23,
    parameter  int FiniteOnly   = 0,
    parameter  int WideExpBits  = 10,  // holds 2^ExpBits and -SigBits, signed
    parameter  int MoreRounding = 0,
    parameter  int Overflow     = 0,
    parameter  int TinyBefore   = 0,
    parameter  int RandomBits   = 0,
    localparam int GuardBits    = RandomBits > 1 ? RandomBits : 1,
    localparam int SigBits      = FracBits + GuardBits + 3,
    localparam int DecisionBits = axfp_pkg::decision_bits(ExpBits, FracBits)
) (
    input  logic        [1+MoreRounding:0] direction_i,
    input  logic        [   GuardBits-1:0] random_i,
    input  logic                           ftz_i,
    input  logic                           sign_i,
    input  logic signed [ WideExpBits-1:0] exp_i,
    input  logic        [     SigBits-1:0] sig_i,        // 2 integer bits, fraction, guard, sticky
    output logic        [DecisionBits-1:0] decision_o
);

  localparam int TailBits = GuardBits + 1;
  localparam int ShiftBits = $clog2(SigBits);
  localparam logic signed [WideExpBits-1:0] TopExp =
      WideExpBits'((1 << ExpBits) - (FiniteOnly != 0 ? 1 : 2));

  // Drops the leading one and leaves {fraction, guard, sticky}.
  function automatic logic [SigBits-3:0] below_leading_one(logic [SigBits-1:0] whole);
    below_leading_one = whole[SigBits-1] ? {whole[SigBits-2:2], |whole[1:0]} : whole[SigBits-3:0];
  endfunction

  // Rounding with no exponent limits decides tininess and overflow. It raises the exponent once
  // if the significand is 2 or more, and once if the fraction carries.
  logic [SigBits-3:0] unlimited;
  logic two_or_more, ones_go_up, carries, raised_once, raised_twice, subnormal, tiny;

  axfp_round_up #(
      .MoreRounding(MoreRounding),
      .RandomBits  (RandomBits)
  ) u_unlimited (
      .direction_i,
      .random_i,
      .sign_i,
      .last_i(1'b1),
      .tail_i(unlimited[TailBits-1:0]),
      .up_o  (ones_go_up)
  );

  assign two_or_more = sig_i[SigBits-1];
  assign unlimited = below_leading_one(sig_i);
  assign carries = &unlimited[SigBits-3:TailBits] && ones_go_up;
  assign raised_once = two_or_more || carries;
  assign raised_twice = two_or_more && carries;
  assign subnormal = exp_i <= 0 && !(exp_i == 0 && raised_once) && !(exp_i == -1 && raised_twice);
  assign tiny = TinyBefore != 0 ? exp_i <= 0 && !(exp_i == 0 && two_or_more) : subnormal;

  // A subnormal result moves to the smallest exponent first, so that it is rounded only once.
  logic [WideExpBits-1:0] shortfall;
  logic [ShiftBits-1:0] places;
  logic [SigBits-1:0] aligned;

  assign shortfall = WideExpBits'(1) - exp_i;
  assign places = exp_i > 0 || ftz_i ? '0
                : (shortfall >> ShiftBits) != '0 ? '1
                : ShiftBits'(shortfall);

  axfp_shift_sticky #(
      .Width    (SigBits),
      .CountBits(ShiftBits)
  ) u_denormalise (
      .value_i(sig_i),
      .count_i(places),
      .value_o(aligned)
  );

  logic [FracBits-1:0] truncated;
  logic [TailBits-1:0] tail;
  logic increment;

  axfp_round_up #(
      .MoreRounding(MoreRounding),
      .RandomBits  (RandomBits)
  ) u_limited (
      .direction_i,
      .random_i,
      .sign_i,
      .last_i(truncated[0]),
      .tail_i(tail),
      .up_o  (increment)
  );

  assign {truncated, tail} = below_leading_one(aligned);

  logic too_large, saturates, flushed;

  assign too_large = exp_i > TopExp
                  || exp_i == TopExp && raised_once
                  || exp_i == TopExp - 1 && raised_twice;
  // On overflow, the two further codes act as their low bits do: away as nearest, and odd as zero.
  assign saturates = Overflow != axfp_pkg::OverflowInfinity && RandomBits == 0
                  && direction_i[1:0] != axfp_pkg::RoundNearest
                  && !axfp_pkg::rounds_away(direction_i[1:0], sign_i);
  assign flushed = tiny && ftz_i;

  assign decision_o = {
    ExpBits'(exp_i), raised_twice, raised_once && !raised_twice, truncated, increment, tail != '0,
    subnormal, tiny, flushed, too_large, saturates
  };

endmodule
