// Round: packs a value into a format, with its flags. Zeros, infinities and NaNs keep their kind,
// where the format has it.
//
// A finite value is sig_i * 2^(exp_i - bias), with sig_i in [1, 4). A product arrives late and its
// exponent early, so every comparison looks at exp_i alone and the significand only selects.
// With the mode tied to ftz, synthesis removes the shifter.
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

  localparam int MagnitudeBits = ExpBits + FracBits;
  localparam int TailBits = GuardBits + 1;
  localparam int ShiftBits = $clog2(SigBits);
  localparam logic signed [WideExpBits-1:0] TopExp =
      WideExpBits'((1 << ExpBits) - (FiniteOnly != 0 ? 1 : 2));

  localparam logic HasInf = FiniteOnly == axfp_pkg::Ieee;
  localparam logic IsFnuz = FiniteOnly >= axfp_pkg::Fnuz;
  localparam logic NanOnTop = axfp_pkg::has_nan_on_top(ExpBits, FiniteOnly);
  localparam logic HasNan = HasInf || IsFnuz || NanOnTop;
  localparam logic KeepsFinite = Overflow == axfp_pkg::OverflowSaturate || !HasNan;

  // The highest magnitude that is no IEEE NaN.
  localparam logic [MagnitudeBits-1:0] Top = {{ExpBits{1'b1}}, {FracBits{!HasInf}}};
  localparam logic [MagnitudeBits-1:0] Largest = HasInf || NanOnTop ? Top - 1'b1 : Top;
  localparam logic [MagnitudeBits:0] Nan =
      HasInf || NanOnTop ? {1'b0, Top | (MagnitudeBits'(1) << (FracBits - 1))}
                         : {IsFnuz, {MagnitudeBits{1'b0}}};

  // Drops the leading one and leaves {fraction, guard, sticky}.
  function automatic logic [SigBits-3:0] below_leading_one(logic [SigBits-1:0] sig);
    below_leading_one = sig[SigBits-1] ? {sig[SigBits-2:2], |sig[1:0]} : sig[SigBits-3:0];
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

  logic [FracBits-1:0] truncated, fraction;
  logic [ExpBits-1:0] exp_field;
  logic [TailBits-1:0] tail;
  logic increment, fraction_carry;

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
  assign {fraction_carry, fraction} = {1'b0, truncated} + (FracBits + 1)'(increment);
  assign exp_field = subnormal ? ExpBits'(fraction_carry)
                   : ExpBits'(exp_i) + ExpBits'({raised_twice, raised_once && !raised_twice});

  logic finite, nan, overflow, saturates, infinite, flushed, inexact, sign;

  assign finite = kind_i == axfp_pkg::KindFinite;
  assign nan = kind_i == axfp_pkg::KindNan;
  assign overflow = exp_i > TopExp
                 || exp_i == TopExp && raised_once
                 || exp_i == TopExp - 1 && raised_twice
                 || NanOnTop && &{exp_field, fraction};
  // Of the two further codes, away ends as nearest does, and odd as zero.
  assign saturates = Overflow != axfp_pkg::OverflowInfinity && RandomBits == 0
                  && direction_i[1:0] != axfp_pkg::RoundNearest
                  && !axfp_pkg::rounds_away(direction_i[1:0], sign_i);
  assign infinite = kind_i == axfp_pkg::KindInf || finite && overflow && !saturates;
  assign flushed = tiny && ftz_i;
  assign inexact = finite && (tail != '0 || flushed || overflow);

  // An FNUZ format has no -0.
  assign sign = sign_i && !(IsFnuz && {exp_field, fraction} == '0);

  always_comb begin
    if (nan || !HasInf && !KeepsFinite && infinite) result_o = Nan;
    else if (infinite) result_o = {sign_i, KeepsFinite ? Largest : Top};
    else if (!finite || flushed) result_o = {sign_i && !IsFnuz, MagnitudeBits'(0)};
    else if (overflow) result_o = {sign_i, Largest};
    else result_o = {sign, exp_field, fraction};
  end

  assign flags_o = {invalid_i || !HasNan && nan, 1'b0, finite && overflow, tiny && inexact, inexact};

endmodule
