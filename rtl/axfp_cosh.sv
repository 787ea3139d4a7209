// A hyperbolic cosine, approximate or correctly rounded: one operation a clock, results in order.
// docs/rtl.md describes the ports and parameters, docs/arithmetic.md every result bit.
module axfp_cosh #(
    parameter  int ExpBits          = 8,  // at most 8
    parameter  int FracBits         = 23,  // at most 23
    parameter  int FiniteOnly       = 0,  // 1 for e4m3fn
    parameter  int Algo             = axfp_cosh_pkg::AlgoPoly,
    /* verilator lint_off UNUSEDPARAM */
    parameter  int Core             = axfp_pkg::CoreExact,  // cr has no core
    parameter  int Mant             = 23,
    parameter      TableFile        = "table.hex",  // for the two table cores
    /* verilator lint_on UNUSEDPARAM */
    parameter  int FixedMode        = 0,  // 1 ignores rm_i and ftz_i
    parameter  int FixedRm          = 0,
    parameter  int FixedFtz         = 1,
    parameter  int Stages           = 10,
    parameter  int TagBits          = 1,
    /* verilator lint_off UNUSEDPARAM */
    parameter  int MostLeadingZeros = -1,  // of the products of Core 7 or 8; -1 for any
    /* verilator lint_on UNUSEDPARAM */
    localparam int Width            = axfp_pkg::width(ExpBits, FracBits)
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

  localparam logic IsIntelEp = Algo == axfp_cosh_pkg::AlgoIntelEp;
  localparam logic IsCr = Algo == axfp_cosh_pkg::AlgoCr;

  // An illegal parameter stops elaboration. axfp_mul.sv explains the macro.
`ifdef YOSYS
`define AXFP_REQUIRE(legal, rule) if (!(legal)) begin : rule $error(`"rule`"); end
`elsif VERILATOR
`define AXFP_REQUIRE(legal, rule) if (!(legal)) begin : g_``rule logic rule; localparam logic Refused = rule; end
`else
`define AXFP_REQUIRE(legal, rule) if (!(legal)) begin : g_``rule rule refused (); end
`endif
  `AXFP_REQUIRE(ExpBits >= 2 && ExpBits <= 8, ExpBits_must_be_2_to_8)
  `AXFP_REQUIRE(FracBits >= 1 && FracBits <= 23, FracBits_must_be_1_to_23)
  `AXFP_REQUIRE(FiniteOnly == 0 || FiniteOnly == 1, FiniteOnly_must_be_0_or_1)
  `AXFP_REQUIRE(FiniteOnly == 0 || ExpBits == 4 && FracBits == 3, FiniteOnly_must_be_0_but_for_e4m3fn)
  `AXFP_REQUIRE(Algo == axfp_cosh_pkg::AlgoPoly || IsIntelEp || IsCr, Algo_must_be_0_to_2)
  `AXFP_REQUIRE(IsCr || axfp_pkg::is_core(Core), Core_must_be_0_to_8)
  `AXFP_REQUIRE(IsCr || Mant >= 1 && Mant <= 23, Mant_must_be_1_to_23)
  `AXFP_REQUIRE(IsCr || !axfp_pkg::is_table(Core) || Mant <= 11, Mant_must_be_1_to_11_for_a_table)
  `AXFP_REQUIRE(IsCr || axfp_pkg::is_leading_zeros(MostLeadingZeros, Mant), MostLeadingZeros_must_be_minus_1_to_twice_Mant)
  `AXFP_REQUIRE(!IsIntelEp || ExpBits == 8, ExpBits_must_be_8_for_Algo_1)
  `AXFP_REQUIRE(!IsIntelEp || FracBits == 23, FracBits_must_be_23_for_Algo_1)
  `AXFP_REQUIRE(!IsIntelEp || Core == axfp_pkg::CoreExact, Core_must_be_0_for_Algo_1)
  `AXFP_REQUIRE(!IsIntelEp || Mant == 23, Mant_must_be_23_for_Algo_1)
  `AXFP_REQUIRE(FixedMode == 0 || FixedMode == 1, FixedMode_must_be_0_or_1)
  `AXFP_REQUIRE(FixedRm >= 0 && FixedRm <= 7, FixedRm_must_be_0_to_7)
  `AXFP_REQUIRE(FixedFtz == 0 || FixedFtz == 1, FixedFtz_must_be_0_or_1)
  `AXFP_REQUIRE(Stages >= 0 && Stages <= 16, Stages_must_be_0_to_16)
  `AXFP_REQUIRE(TagBits >= 1, TagBits_must_be_1_or_more)
`undef AXFP_REQUIRE

  // The parameters themselves, if they are legal.
  localparam int X = axfp_pkg::clamp(ExpBits, 2, 8);
  localparam int Y = axfp_pkg::clamp(FracBits, 1, 23);
  localparam int Registers = axfp_pkg::clamp(Stages, 0, 16);

  logic [1:0] direction;
  logic ftz;

  axfp_mode #(.FixedMode(FixedMode), .FixedRm(FixedRm), .FixedFtz(FixedFtz)) u_mode (
      .rm_i,
      .ftz_i,
      .direction_o(direction),
      .ftz_o      (ftz)
  );

  if (IsCr) begin : g_cr
    axfp_cosh_cr #(
        .ExpBits   (X),
        .FracBits  (Y),
        .FiniteOnly(FiniteOnly),
        .Stages    (Registers),
        .TagBits   (TagBits)
    ) u_kernel (
        .direction_i(direction),
        .ftz_i      (ftz),
        .*
    );
  end else begin : g_poly
    localparam int M = axfp_pkg::clamp(Mant, 1, axfp_pkg::is_table(Core) ? 11 : 23);

    axfp_cosh_poly #(
        .ExpBits         (X),
        .FracBits        (Y),
        .FiniteOnly      (FiniteOnly),
        .Algo            (Algo),
        .Core            (Core),
        .Mant            (M),
        .TableFile       (TableFile),
        .Stages          (Registers),
        .TagBits         (TagBits),
        .MostLeadingZeros(axfp_pkg::clamp(MostLeadingZeros, -1, 2 * M))
    ) u_kernel (
        .direction_i(direction),
        .ftz_i      (ftz),
        .*
    );
  end

endmodule
