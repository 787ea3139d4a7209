// A hyperbolic cosine, approximate or correctly rounded: one operation a clock, results in order.
// docs/rtl.md describes the ports and parameters, docs/arithmetic.md every result bit.
module axfp_cosh #(
    parameter  int ExpBits    = 8,                        // at most 8
    parameter  int FracBits   = 23,                       // at most 23
    parameter  int FiniteOnly = 0,                        // 1 for e4m3fn
    parameter  int Algo       = axfp_cosh_pkg::AlgoPoly,
    /* verilator lint_off UNUSEDPARAM */
    parameter  int Core       = axfp_pkg::CoreExact,      // cr has no core
    parameter  int Mant       = 23,
    parameter      TableFile  = "table.hex",              // for the two table cores
    /* verilator lint_on UNUSEDPARAM */
    parameter  int FixedMode  = 0,                        // 1 ignores rm_i and ftz_i
    parameter  int FixedRm    = 0,
    parameter  int FixedFtz   = 1,
    parameter  int Stages     = 10,
    parameter  int TagBits    = 1,
    localparam int Width      = 1 + ExpBits + FracBits
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic               valid_i,
    output logic               ready_o,
    input  logic [  Width-1:0] a_i,
    input  logic [        2:0] rm_i,
    input  logic               ftz_i,
    input  logic [TagBits-1:0] tag_i,

    output logic               valid_o,
    input  logic               ready_i,
    output logic [  Width-1:0] result_o,
    output logic [        4:0] flags_o,
    output logic [TagBits-1:0] tag_o
);

  logic [1:0] direction;
  logic ftz;

  axfp_mode #(.FixedMode(FixedMode), .FixedRm(FixedRm), .FixedFtz(FixedFtz)) u_mode (
      .rm_i,
      .ftz_i,
      .direction_o(direction),
      .ftz_o      (ftz)
  );

  if (Algo == axfp_cosh_pkg::AlgoCr) begin : g_cr
    axfp_cosh_cr #(
        .ExpBits   (ExpBits),
        .FracBits  (FracBits),
        .FiniteOnly(FiniteOnly),
        .Stages    (Stages),
        .TagBits   (TagBits)
    ) u_kernel (
        .direction_i(direction),
        .ftz_i      (ftz),
        .*
    );
  end else begin : g_poly
    axfp_cosh_poly #(
        .ExpBits   (ExpBits),
        .FracBits  (FracBits),
        .FiniteOnly(FiniteOnly),
        .Algo      (Algo),
        .Core      (Core),
        .Mant      (Mant),
        .TableFile (TableFile),
        .Stages    (Stages),
        .TagBits   (TagBits)
    ) u_kernel (
        .direction_i(direction),
        .ftz_i      (ftz),
        .*
    );
  end

endmodule
