// The mode of an operation: from the ports, or a constant that synthesis folds into the unit.
module axfp_mode #(
    parameter int FixedMode = 0,
    parameter int FixedRm   = 0,
    parameter int FixedFtz  = 1
) (
    input  logic [2:0] rm_i,
    input  logic       ftz_i,
    output logic [1:0] direction_o,
    output logic       ftz_o
);

  logic [2:0] rm;
  assign rm = FixedMode != 0 ? 3'(FixedRm) : rm_i;

  // The reserved codes, 4 to 7, act as nearest.
  assign direction_o = rm[2] ? axfp_pkg::RoundNearest : rm[1:0];
  assign ftz_o = FixedMode != 0 ? FixedFtz != 0 : ftz_i;

endmodule
