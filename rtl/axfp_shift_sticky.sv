// Shifts a value right. Its last bit is sticky: it is set if any set bit reached or passed it.
module axfp_shift_sticky #(
    parameter int Width         = 8,
    parameter int CountBits     = 3,
    parameter int SmallestFirst = 0   // smaller where the value's low bits are always zero
) (
    input  logic [    Width-1:0] value_i,
    input  logic [CountBits-1:0] count_i,
    output logic [    Width-1:0] value_o
);

  // Levels of multiplexers, not `>> count_i`: Yosys tries to share every shift operator, and that
  // search does not finish in a datapath as deep as the combinational cosh unit.
  logic [Width-1:0] shifted;
  logic lost;

  always_comb begin
    shifted = value_i;
    lost = 1'b0;
    for (int level = SmallestFirst != 0 ? 0 : CountBits - 1; level >= 0 && level < CountBits;
         level = SmallestFirst != 0 ? level + 1 : level - 1) begin
      lost = lost | (count_i[level] & |(shifted & ~({Width{1'b1}} << (1 << level))));
      shifted = count_i[level] ? shifted >> (1 << level) : shifted;
    end
  end

  assign value_o = shifted | Width'(lost);

endmodule
