// Constants and small functions that the units and their cells share.
package axfp_pkg;

  // A unit with no core reads none of these.
  /* verilator lint_off UNUSEDPARAM */
  // Values of a unit's Core parameter. docs/arithmetic.md defines each product.
  localparam int CoreExact = 0;
  localparam int CoreAcc = 1;
  localparam int CoreDrum = 2;
  localparam int CoreMitchell = 3;
  localparam int CoreMbm = 4;
  localparam int CoreLmul = 5;
  localparam int CoreCarryTable = 6;  // ROM words are {carry, fraction}
  localparam int CoreProductTable = 7;  // ROM words are the whole product, Q2.(2 Mant)
  localparam int CoreUser = 8;  // the integer multiplier in axfp_user_core
  /* verilator lint_on UNUSEDPARAM */

  // RISC-V's codes, less the top bit of rm_i, which only the reserved codes set.
  localparam logic [1:0] RoundNearest = 2'd0;
  localparam logic [1:0] RoundZero = 2'd1;
  localparam logic [1:0] RoundDown = 2'd2;
  localparam logic [1:0] RoundUp = 2'd3;

  // What a value is. Only a finite one has a meaningful exponent and significand.
  localparam logic [1:0] KindFinite = 2'd0;
  localparam logic [1:0] KindZero = 2'd1;
  localparam logic [1:0] KindInf = 2'd2;
  localparam logic [1:0] KindNan = 2'd3;

  function automatic int max(int x, int y);
    max = x > y ? x : y;
  endfunction

  function automatic int bias(int exp_bits);
    bias = (1 << (exp_bits - 1)) - 1;
  endfunction

  // The width of a two's-complement number that holds everything from lowest to highest.
  function automatic int signed_bits(int lowest, int highest);
    signed_bits = $clog2(max(-lowest, highest + 1)) + 1;
  endfunction

  // Whether a directed rounding makes an inexact value of this sign larger in magnitude.
  function automatic logic rounds_away(logic [1:0] direction, logic sign);
    case (direction)
      RoundNearest, RoundZero: rounds_away = 1'b0;
      RoundDown: rounds_away = sign;
      RoundUp: rounds_away = !sign;
    endcase
  endfunction

  // Whether to add one to a truncated magnitude. tail is {its last bit, guard, sticky}.
  function automatic logic rounds_up(logic [1:0] direction, logic sign, logic [2:0] tail);
    if (direction == RoundNearest) rounds_up = tail[1] && (tail[2] || tail[0]);
    else rounds_up = rounds_away(direction, sign) && (tail[1] || tail[0]);
  endfunction

endpackage
