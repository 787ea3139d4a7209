// The mode of an operation: from the ports, or a constant that synthesis folds into the unit.
module axfp_mode #(
    parameter int FixedMode    = 0,
    parameter int FixedRm      = 0,
    parameter int FixedFtz     = 1,
    parameter int MoreRounding = 0
) (
    input  logic [             2:0] rm_i,
    input  logic                    ftz_i,
    output logic [1+MoreRounding:0] direction_o,
    output logic                    ftz_o
);

  logic [2:0] rm;
  assign rm = FixedMode != 0 ? 3'(FixedRm) : rm_i;

  // The reserved codes act as nearest.
  if (MoreRounding != 0) begin : g_six
    assign direction_o = rm > axfp_pkg::RoundOdd ? {1'b0, axfp_pkg::RoundNearest} : rm;
  end else begin : g_four
    assign direction_o = rm[2] ? axfp_pkg::RoundNearest : rm[1:0];
  end

  assign ftz_o = FixedMode != 0 ? FixedFtz != 0 : ftz_i;

endmodule
