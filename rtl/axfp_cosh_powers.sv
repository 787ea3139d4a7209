// gc = 2^(n-1) + 2^(-n-1), or gs with a minus, as an inner float (see axfp_float_round).
// Factoring 2^(n-1) out leaves 1 +- 2^(-2n): a single one, or a run of ones, and no adder.
module axfp_cosh_powers #(
    parameter int Subtract = 0
) (
    input  logic [ 1:0] direction_i,
    input  logic [ 6:0] n_i,
    output logic [34:0] float_o
);

  // At n = 126 the kernel's 2^(-n-1) is 0.
  logic inexact;
  logic [9:0] exp;
  assign inexact = n_i > (Subtract != 0 ? 7'd12 : 7'd11) && n_i != 7'd126;
  assign exp = 10'd126 + 10'(n_i);

  if (Subtract != 0) begin : g_gs
    logic below_power;
    assign below_power = n_i <= 7'd12 || inexact && direction_i != axfp_pkg::RoundNearest
                                                 && direction_i != axfp_pkg::RoundUp;
    assign float_o = below_power ? {n_i == '0, 1'b0, exp - 10'd1, 23'(~({24{1'b1}} >> {n_i, 1'b0}))}
                                 : {2'b00, exp, 23'b0};
  end else begin : g_gc
    // At n = 0 the one lands on the exponent's last bit, which is clear, and doubles the value.
    logic [23:0] small_term;
    assign small_term = 24'h800000 >> {n_i, 1'b0};
    assign float_o = {2'b00, exp, 22'b0, inexact && direction_i == axfp_pkg::RoundUp} | 35'(small_term);
  end

endmodule
