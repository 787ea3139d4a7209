// Constants of the cosh unit.
package axfp_cosh_pkg;

  // A design that has only the multiplier may compile this package too.
  /* verilator lint_off UNUSEDPARAM */

  // Values of the Algo parameter.
  localparam int AlgoPoly = 0;
  localparam int AlgoIntelEp = 1;
  localparam int AlgoCr = 2;

  // The inner float and the inner result of poly and intel-ep: see axfp_float_round.
  localparam int InnerExpBits = 10;
  localparam int InnerFracBits = 23;
  localparam int InnerSigBits = InnerFracBits + 4;  // with two integer bits, guard and sticky
  localparam int HeadBits = 2 + InnerExpBits;  // {zero, sign, exp}
  localparam int FloatBits = HeadBits + InnerFracBits;
  localparam int ResultBits = HeadBits + InnerSigBits;

  localparam int PathBits = 3;

  // The way that an operand takes through the unit. cr computes only on the low path.
  localparam logic [2:0] PathLow = 3'd0;  // below 0x42AEAC4E: cosh and sinh of a remainder
  localparam logic [2:0] PathOne = 3'd1;  // zero
  localparam logic [2:0] PathHigh = 3'd2;  // up to 0x42B2D4FC: half an exponential
  localparam logic [2:0] PathDoubled = 3'd3;  // the same, where intel-ep forgets to halve
  localparam logic [2:0] PathHuge = 3'd4;
  localparam logic [2:0] PathInf = 3'd5;
  localparam logic [2:0] PathNan = 3'd6;
  localparam logic [2:0] PathSignalling = 3'd7;

  localparam int Steps = 10;  // of either kernel

  /* verilator lint_on UNUSEDPARAM */

  // Up to one register a step, spread evenly. Any more follow the last step, for retiming.
  function automatic int registers_after(int step, int stages);
    if (stages > Steps) registers_after = step == Steps - 1 ? stages - step : 1;
    else registers_after = (step + 1) * stages / Steps - step * stages / Steps;
  endfunction

  // Whether a finite operand's path is in the high range.
  function automatic logic is_high(logic [2:0] path);
    is_high = path == PathHigh || path == PathDoubled;
  endfunction

  // A positive, normal fp32 constant, or 0, as an inner float (see axfp_float_round).
  function automatic logic [FloatBits-1:0] fp32(logic [31:0] bits);
    fp32 = {bits == '0, bits[31], 2'b00, bits[30:0]};
  endfunction

endpackage
