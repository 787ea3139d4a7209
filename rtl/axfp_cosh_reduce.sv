// r = x - n ln 2, as an inner float (see axfp_float_round).
//
// The kernel takes ln 2 in two parts, with a multiply-add for each. The first is exact, so one
// fixed-point subtraction and one rounding give the same bits. As |r| < 1, whole numbers are
// dropped all along: every value here is modulo 2, with a last place of 2^-50.
module axfp_cosh_reduce (
    input  logic [                         1:0] direction_i,
    input  logic                                high_i,
    input  logic [axfp_cosh_pkg::FloatBits-1:0] x_i,
    input  logic [                         8:0] halves_i,     // 2 n
    output logic [axfp_cosh_pkg::FloatBits-1:0] r_o
);

  // Each range's two parts of ln 2: the significands of the kernel's fp32 constants, moved to Q1.50.
  localparam logic [50:0] LowLn2Head = 51'hB17000 << 26;  // 0x3F317000 = 0.69311523
  localparam logic [50:0] LowLn2Tail = 51'h85FDF4 << 12;  // 0x3805FDF4 = 3.1946183e-05
  localparam logic [50:0] HighLn2Head = 51'hB17218 << 26;  // 0x3F317218 = 0.69314718
  localparam logic [50:0] HighLn2Excess = 51'h82E308 >> 2;  // 0xB102E308 = -1.9046542e-09
  localparam logic [50:0] LowLn2 = LowLn2Head + LowLn2Tail;
  localparam logic [50:0] HighHalfLn2 = (HighLn2Head - HighLn2Excess) >> 1;
  localparam logic [9:0] ExpOf64 = 10'(127 + 6);
  localparam logic [9:0] ExpOfHalf = 10'(127 - 1);

  // In the high range 2 n is within 8 of 256, so four of its bits tell it.
  logic [50:0] multiple;
  assign multiple = high_i ? 51'd248 * HighHalfLn2 + 51'({!halves_i[3], halves_i[2:0]}) * HighHalfLn2
                           : 51'(halves_i[7:1]) * LowLn2;

  // Where n > 0, x has no bit below 2^-25, with the exception that follows.
  logic [9:0] distance;
  logic [32:0] aligned;  // Q7.26, last bit sticky
  assign distance = ExpOf64 - x_i[32:23];

  axfp_shift_sticky #(
      .Width    (33),
      .CountBits(6)
  ) u_align (
      .value_i({1'b1, x_i[22:0], 9'b0}),
      .count_i(distance[9:6] != '0 ? 6'd63 : distance[5:0]),
      .value_o(aligned)
  );

  // Rounding up, intel-ep has n = 1 for the smallest x too, and then its first multiply-add does
  // round: up to a multiple of 2^-25, or of 2^-24 where the difference is -1/2 or beyond.
  logic [25:0] x_fixed;
  logic coarse;
  assign coarse = aligned <= 33'((LowLn2Head - (51'd1 << 49)) >> 24);
  assign x_fixed = direction_i != axfp_pkg::RoundUp ? aligned[26:1]
                 : coarse ? {aligned[26:2] + 25'(aligned[1:0] != '0), 1'b0}
                 : aligned[26:1] + 26'(aligned[0]);

  logic [50:0] difference;
  logic [49:0] magnitude, normalised;
  logic [5:0] places;
  assign difference = {x_fixed, 25'b0} - multiple;
  assign magnitude = difference[50] ? -difference[49:0] : difference[49:0];

  axfp_normalise #(
      .Width(50)
  ) u_normalise (
      .value_i(magnitude),
      .value_o(normalised),
      .count_o(places)
  );

  logic [axfp_cosh_pkg::FloatBits-1:0] rounded;

  axfp_float_round u_round (
      .direction_i,
      .result_i({
        !normalised[49], difference[50], ExpOfHalf - 10'(places),
        1'b0, normalised[49:25], normalised[24:0] != '0
      }),
      .float_o(rounded)
  );

  assign r_o = halves_i == '0 ? x_i : rounded;

endmodule
