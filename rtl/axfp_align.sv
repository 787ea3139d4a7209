// Puts a value at the top of a field, and moves it down by any distance. lost_o tells whether a
// set bit left the field.
module axfp_align #(
    parameter int InBits       = 8,
    parameter int OutBits      = 8,
    parameter int DistanceBits = 8
) (
    input  logic [      InBits-1:0] value_i,
    input  logic [DistanceBits-1:0] distance_i,
    output logic [     OutBits-1:0] value_o,
    output logic                    lost_o
);

  localparam int CountBits = $clog2(OutBits + 1);

  logic [OutBits:0] at_top;

  axfp_resize #(
      .InBits (InBits),
      .OutBits(OutBits + 1),
      .Sticky (1)
  ) u_resize (
      .value_i,
      .value_o(at_top)
  );

  axfp_shift_sticky #(
      .Width        (OutBits + 1),
      .CountBits    (CountBits),
      .SmallestFirst(1)
  ) u_shift (
      .value_i(at_top),
      .count_i((distance_i >> CountBits) != '0 ? {CountBits{1'b1}} : CountBits'(distance_i)),
      .value_o({value_o, lost_o})
  );

endmodule
