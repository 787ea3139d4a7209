// gc = 2^(n-1) + 2^(-n-1), or gs with a minus, as an inner float (see axfp_float_round).
// Factoring 2^(n-1) out leaves 1 +- 2^(-2n): a single one, or a run of ones, and no adder.
module axfp_cosh_powers #(
    parameter int Subtract = 0
) (
    input  logic [                         1:0] direction_i,
    input  logic [                         6:0] n_i,
    output logic [axfp_cosh_pkg::FloatBits-1:0] float_o
);

  localparam logic [9:0] ExpOfHalf = 10'(127 - 1);

  // At n = 126 the kernel's 2^(-n-1) is 0.
  logic inexact;
  logic [9:0] exp;
  assign inexact = n_i > (Subtract != 0 ? 7'd12 : 7'd11) && n_i != 7'd126;
  assign exp = ExpOfHalf + 10'(n_i);

  // Bit 23 - k weighs 2^-k: `term` is 2^(-2n), and `run` is twice 1 - 2^(-2n), less its top bit.
  logic [23:0] term;
  logic [22:0] run;
  genvar k;
  for (k = 0; k < 24; k++) begin : g_place
    assign term[23-k] = {n_i, 1'b0} == k;
    if (k > 0) begin : g_fraction
      assign run[23-k] = {n_i, 1'b0} > k;
    end
  end

  logic below_power, rounds_down;
  assign rounds_down = direction_i == axfp_pkg::RoundZero || direction_i == axfp_pkg::RoundDown;
  assign below_power = n_i <= 7'd12 || inexact && rounds_down;

  // At n = 0 the term lands on the exponent's last bit, which is clear, and doubles gc.
  assign float_o =
      Subtract == 0 ? {2'b00, exp, 22'b0, inexact && direction_i == axfp_pkg::RoundUp} | 35'(term)
      : below_power ? {n_i == '0, 1'b0, exp - 10'd1, run}
      : {2'b00, exp, 23'b0};

endmodule
