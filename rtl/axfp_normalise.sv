// Shifts a value left until its top bit is set, and counts the places.
// The count means nothing for zero. Width is at least 2. Fewer CountBits make a smaller shifter,
// for values whose count is known to fit them.
module axfp_normalise #(
    parameter int Width     = 8,
    parameter int CountBits = $clog2(Width)
) (
    input  logic [    Width-1:0] value_i,
    output logic [    Width-1:0] value_o,
    output logic [CountBits-1:0] count_o
);

  // Each level decides one bit of the count, so the shifter is its own leading-zero counter.
  always_comb begin
    value_o = value_i;
    for (int level = CountBits - 1; level >= 0; level--) begin
      count_o[level] = (value_o >> (Width - (1 << level))) == '0;
      value_o = count_o[level] ? value_o << (1 << level) : value_o;
    end
  end

endmodule
