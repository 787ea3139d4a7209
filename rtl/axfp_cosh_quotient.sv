// n: x / ln 2, rounded to a whole number, or to a multiple of 1/2 in the high range.
// The kernel gets it by adding and subtracting a large constant, which comes to a shift here.
module axfp_cosh_quotient (
    input  logic [ 1:0] direction_i,
    input  logic        high_i,
    input  logic [ 9:0] exp_i,        // of x, which is below 2^7
    input  logic [22:0] frac_i,
    output logic [ 8:0] halves_o      // 2 n
);

  localparam logic [23:0] Log2E = 24'hB8AA3B;  // 1 / ln 2 = 1.442695, in Q1.23
  localparam logic [9:0] ExpOf64 = 10'(127 + 6);
  localparam logic [9:0] ExpOf128 = 10'(127 + 7);

  logic [47:0] product;  // Q2.46
  assign product = {1'b1, frac_i} * Log2E;

  // With x in [2^6, 2^7), as all of the high range is, the top eleven bits are Q9.2 in halves.
  logic [9:0] distance;
  logic [10:0] quotient;
  assign distance = (high_i ? ExpOf64 : ExpOf128) - exp_i;

  axfp_shift_sticky #(
      .Width    (11),
      .CountBits(4)
  ) u_align (
      .value_i({product[47:38], product[37:0] != '0}),
      .count_i(distance[9:4] != '0 ? 4'd15 : distance[3:0]),
      .value_o(quotient)
  );

  logic [8:0] rounded;
  assign rounded = quotient[10:2] + {8'b0, axfp_pkg::rounds_up(direction_i, 1'b0, quotient[2:0])};
  assign halves_o = high_i ? rounded : rounded << 1;

endmodule
