// Whether rounding adds one to a truncated magnitude.
module axfp_round_up #(
    parameter  int MoreRounding = 0,
    parameter  int RandomBits   = 0,  // 1 or more builds stochastic rounding in
    localparam int GuardBits    = RandomBits > 1 ? RandomBits : 1
) (
    // Each kind of rounding reads only some of these.
    /* verilator lint_off UNUSEDSIGNAL */
    input  logic [1+MoreRounding:0] direction_i,
    input  logic [   GuardBits-1:0] random_i,
    input  logic                    sign_i,
    input  logic                    last_i,       // the magnitude's last bit
    input  logic [     GuardBits:0] tail_i,       // what was cut off: guard bits, sticky
    /* verilator lint_on UNUSEDSIGNAL */
    output logic                    up_o
);

  if (RandomBits > 0) begin : g_stochastic
    // The carry out of guard bits + random.
    assign up_o = tail_i[GuardBits:1] > ~random_i;
  end else if (MoreRounding != 0) begin : g_six
    assign up_o = direction_i == axfp_pkg::RoundAway ? tail_i[1]
                : direction_i == axfp_pkg::RoundOdd ? !last_i && tail_i != '0
                : axfp_pkg::rounds_up(direction_i[1:0], sign_i, {last_i, tail_i});
  end else begin : g_four
    assign up_o = axfp_pkg::rounds_up(direction_i, sign_i, {last_i, tail_i});
  end

endmodule
