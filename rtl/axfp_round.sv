// Round: packs a value into a format, with its flags. Zeros, infinities and NaNs keep their kind.
//
// A finite value is sig_i * 2^(exp_i - bias), with sig_i in [1, 4). A product arrives late and its
// exponent early, so every comparison looks at exp_i alone and the significand only selects.
// With the mode tied to ftz, synthesis removes the shifter.
module axfp_round #(
    parameter int ExpBits     = 8,
    parameter int FracBits    = 23,
    parameter int FiniteOnly  = 0,
    parameter int WideExpBits = 10   // holds 2^ExpBits and -FracBits - 4, signed
) (
    input  logic        [               1:0] direction_i,
    input  logic                             ftz_i,
    input  logic        [               1:0] kind_i,
    input  logic                             invalid_i,
    input  logic                             sign_i,
    input  logic signed [   WideExpBits-1:0] exp_i,
    input  logic        [      FracBits+3:0] sig_i,        // Q2.(FracBits + 2), last bit sticky
    output logic        [ExpBits+FracBits:0] result_o,
    output logic        [               4:0] flags_o
);

  localparam int MagnitudeBits = ExpBits + FracBits;
  localparam int ShiftBits = $clog2(FracBits + 4);
  localparam logic signed [WideExpBits-1:0] TopExp =
      WideExpBits'((1 << ExpBits) - (FiniteOnly != 0 ? 1 : 2));

  // A format with no infinity has its NaN in that place: all ones.
  localparam logic [MagnitudeBits-1:0] Inf = {{ExpBits{1'b1}}, {FracBits{FiniteOnly != 0}}};
  localparam logic [MagnitudeBits-1:0] Nan = Inf | (MagnitudeBits'(1) << (FracBits - 1));
  localparam logic [MagnitudeBits-1:0] Largest = Inf - 1'b1;

  // Drops the leading one and leaves {fraction, guard, sticky}.
  function automatic logic [FracBits+1:0] below_leading_one(logic [FracBits+3:0] sig);
    below_leading_one = sig[FracBits+3] ? {sig[FracBits+2:2], |sig[1:0]} : sig[FracBits+1:0];
  endfunction

  // Rounding with no exponent limits decides tininess and overflow. It raises the exponent once
  // if the significand is 2 or more, and once if the fraction carries.
  logic [FracBits+1:0] unlimited;
  logic carries, raised_once, raised_twice, tiny;

  assign unlimited = below_leading_one(sig_i);
  assign carries = &unlimited[FracBits+1:2]
                && axfp_pkg::rounds_up(direction_i, sign_i, {1'b1, unlimited[1:0]});
  assign raised_once = sig_i[FracBits+3] || carries;
  assign raised_twice = sig_i[FracBits+3] && carries;
  assign tiny = exp_i <= 0 && !(exp_i == 0 && raised_once) && !(exp_i == -1 && raised_twice);

  // A subnormal result moves to the smallest exponent first, so that it is rounded only once.
  logic [WideExpBits-1:0] shortfall;
  logic [ShiftBits-1:0] places;
  logic [FracBits+3:0] aligned;

  assign shortfall = WideExpBits'(1) - exp_i;
  assign places = exp_i > 0 || ftz_i ? '0
                : (shortfall >> ShiftBits) != '0 ? '1
                : ShiftBits'(shortfall);

  axfp_shift_sticky #(
      .Width    (FracBits + 4),
      .CountBits(ShiftBits)
  ) u_denormalise (
      .value_i(sig_i),
      .count_i(places),
      .value_o(aligned)
  );

  logic [FracBits-1:0] truncated, fraction;
  logic [ExpBits-1:0] exp_field;
  logic guard, sticky, increment, fraction_carry;

  assign {truncated, guard, sticky} = below_leading_one(aligned);
  assign increment = axfp_pkg::rounds_up(direction_i, sign_i, {truncated[0], guard, sticky});
  assign {fraction_carry, fraction} = {1'b0, truncated} + (FracBits + 1)'(increment);
  assign exp_field = tiny ? ExpBits'(fraction_carry)
                   : ExpBits'(exp_i) + ExpBits'({raised_twice, raised_once && !raised_twice});

  logic finite, overflow, saturates, infinite, flushed, inexact;

  assign finite = kind_i == axfp_pkg::KindFinite;
  assign overflow = exp_i > TopExp
                 || exp_i == TopExp && raised_once
                 || exp_i == TopExp - 1 && raised_twice
                 || FiniteOnly != 0 && &{exp_field, fraction};
  assign saturates = direction_i != axfp_pkg::RoundNearest
                  && !axfp_pkg::rounds_away(direction_i, sign_i);
  assign infinite = kind_i == axfp_pkg::KindInf || finite && overflow && !saturates;
  assign flushed = tiny && ftz_i;
  assign inexact = finite && (guard || sticky || flushed || overflow);

  always_comb begin
    if (kind_i == axfp_pkg::KindNan || FiniteOnly != 0 && infinite) result_o = {1'b0, Nan};
    else if (infinite) result_o = {sign_i, Inf};
    else if (!finite || flushed) result_o = {sign_i, MagnitudeBits'(0)};
    else if (overflow) result_o = {sign_i, Largest};
    else result_o = {sign_i, exp_field, fraction};
  end

  assign flags_o = {invalid_i, 1'b0, finite && overflow, tiny && inexact, inexact};

endmodule
