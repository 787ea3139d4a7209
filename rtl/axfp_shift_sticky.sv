// Shifts a value right. Its last bit is sticky: it is set if any set bit reached or passed it.
module axfp_shift_sticky #(
    parameter int Width     = 8,
    parameter int CountBits = 3
) (
    input  logic [    Width-1:0] value_i,
    input  logic [CountBits-1:0] count_i,
    output logic [    Width-1:0] value_o
);

  // Masking the input finds the lost bits beside the shifter instead of after it.
  logic [Width-1:0] lost;
  assign lost = value_i & ~({Width{1'b1}} << count_i);
  assign value_o = (value_i >> count_i) | Width'(lost != '0);

endmodule
