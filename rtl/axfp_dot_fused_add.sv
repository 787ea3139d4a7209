// Adds c to a product, or to a sum of products, closely enough that rounding can't tell the
// difference. The product p stands still in a window, and c moves down from the top:
//
//   | c at its highest | 0 0 | p | LowBits | sticky |
//
// Where c belongs higher still, p is less than a quarter of c's last place and acts only as a
// sticky bit, so c stays at the top. LowBits must reach the guard bit of any result for which c
// leaves the window at the bottom.
module axfp_dot_fused_add #(
    parameter int ProductBits = 48,
    parameter int AddendBits  = 24,
    parameter int LowBits     = 2,
    parameter int WideExpBits = 11,
    parameter int SumBits     = AddendBits + 2 + ProductBits + LowBits + 1
) (
    input  logic                   p_sign_i,
    input  logic                   p_zero_i,
    input  logic [WideExpBits-1:0] p_exp_i,     // each exponent is that of its number's top bit
    input  logic [ProductBits-1:0] p_i,
    input  logic                   c_sign_i,
    input  logic [WideExpBits-1:0] c_exp_i,
    input  logic [ AddendBits-1:0] c_i,
    output logic                   sign_o,
    output logic [WideExpBits-1:0] exp_o,
    output logic [    SumBits-1:0] magnitude_o
);

  logic [WideExpBits-1:0] window_exp, distance;
  logic c_leads;

  assign window_exp = p_exp_i + WideExpBits'(AddendBits + 2);
  assign distance = window_exp - c_exp_i;
  assign c_leads = p_zero_i || distance[WideExpBits-1] && c_i != '0;
  assign exp_o = c_leads ? c_exp_i : window_exp;

  logic [SumBits-1:0] p, c;

  assign p = SumBits'(p_i) << (LowBits + 1);

  axfp_align #(
      .InBits      (AddendBits),
      .OutBits     (SumBits - 1),
      .DistanceBits(WideExpBits)
  ) u_align (
      .value_i   (c_i),
      .distance_i(c_leads ? {WideExpBits{1'b0}} : distance),
      .value_o   (c[SumBits-1:1]),
      .lost_o    (c[0])
  );

  logic c_is_larger;

  axfp_sum_or_distance #(
      .Width(SumBits)
  ) u_add (
      .x_i       (p),
      .y_i       (c),
      .subtract_i(p_sign_i != c_sign_i),
      .value_o   (magnitude_o),
      .below_o   (c_is_larger)
  );

  assign sign_o = p_sign_i ^ c_is_larger;

endmodule
