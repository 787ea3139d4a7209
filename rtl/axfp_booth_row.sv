// One row of a radix-4 Booth product of unsigned x and y. Rows 0 to Bits / 2 add up to x * y,
// modulo 2^(2 Bits): half as many as with a row for each bit of y.
//
// A row is x times the digit -2 y_i[2] + y_i[1] + y_i[0], at the place 4^Row. Bits of y outside
// its width are zero, so the last digit is never negative.
module axfp_booth_row #(
    parameter  int Bits    = 24,
    parameter  int Row     = 0,
    localparam int RowBits = 2 * Bits
) (
    input  logic [   Bits-1:0] x_i,
    input  logic [        2:0] y_i,   // bits 2 Row + 1 to 2 Row - 1 of y
    output logic [RowBits-1:0] row_o
);

  logic odd, zero, negative;
  assign odd = y_i[1] ^ y_i[0];
  assign zero = y_i == 3'b000 || y_i == 3'b111;
  assign negative = y_i[2];

  // Two multiplexers a bit: one takes x or 2 x, and that chooses what a 1 or a 0 becomes.
  logic [Bits:0] magnitude, multiple;
  assign magnitude = {(Bits + 1) {odd}} & {1'b0, x_i} | {(Bits + 1) {!odd}} & {x_i, 1'b0};
  assign multiple = magnitude & {(Bits + 1) {negative == zero}} | ~magnitude & {(Bits + 1) {negative}};

  // In place of a sign that runs to the top, the first row has 4 - negative above it, and each
  // later one 3 - negative. Those 4 + 3 * 4 + 3 * 16 + ... add up to a carry out of the product.
  if (Row == 0) begin : g_first
    assign row_o = RowBits'({!negative, negative, negative, multiple});
  end else begin : g_later
    // A negative row is only inverted. The next row adds the 1 that it lacks, which is y_i[0] there.
    assign row_o = RowBits'({1'b1, !negative, multiple, 1'b0, y_i[0], {(2 * Row - 2) {1'b0}}});
  end

endmodule
