// Shifts a value left until its top bit is set, counts the places, and keeps the top OutBits, the
// last of them sticky. For zero the result is zero, and the count means nothing.
module axfp_normalise_sticky #(
    parameter int InBits    = 8,
    parameter int OutBits   = 8,
    parameter int CountBits = $clog2(InBits)
) (
    input  logic [   InBits-1:0] value_i,
    output logic [  OutBits-1:0] value_o,
    output logic [CountBits-1:0] count_o
);

  localparam int Width = axfp_pkg::max(InBits, OutBits);

  logic [Width-1:0] shifted, too_low;
  logic lost;

  // Bits that the remaining levels can't lift into the result go to the sticky bit at once, so each
  // level is narrower than the one before.
  always_comb begin
    shifted = Width'(value_i) << (Width - InBits);
    lost = 1'b0;
    for (int level = CountBits - 1; level >= 0; level--) begin
      count_o[level] = (shifted >> (Width - (1 << level))) == '0;
      shifted = count_o[level] ? shifted << (1 << level) : shifted;
      too_low = {Width{1'b1}} >> (OutBits + (1 << level) - 2);
      lost = lost | |(shifted & too_low);
      shifted = shifted & ~too_low;
    end
  end

  assign value_o = shifted[Width-1-:OutBits] | OutBits'(lost);

endmodule
