// axfp_cosh for poly and intel-ep.
//
// The kernel's two ranges share six multiply-adds; the low range has one more multiplier.
//
//   step      low range                                high range
//   decode    x, and the path that it takes
//   quotient  n = x / ln 2, whole                      n, in halves
//   reduce    r = x - n ln 2
//   poly1     p = q = r r                              p = r Exp5 + Exp4
//   poly2     p = Sinh3 q + Sinh1, side = q            p = r p + Exp3
//   poly3     p = Cosh4 q + Cosh2, side = odd = p gs   p = r p + Exp2
//   poly4     p = even = p gc, side = odd              p = r p + 1
//   poly5     p = t = even r + odd                     p = r p + low
//   poly6     y = r t + gc                             y = w = p root + root
//   round     y, scaled in the high range, to the unit's format
//
// Inner floats have no exponent limits. No step can overflow, whatever the core, and only two can
// underflow: q, which is then too small to change a sum, and t, which is rounded as fp32 is.
// Each step's outcome is <step>_d; <step>_q is the same past the step's register, if it has one.
module axfp_cosh_poly #(
    parameter  int ExpBits          = 8,  // at most 8
    parameter  int FracBits         = 23,  // at most 23
    parameter  int FiniteOnly       = 0,  // 1 for e4m3fn
    parameter  int Algo             = axfp_cosh_pkg::AlgoPoly,
    parameter  int Core             = axfp_pkg::CoreExact,
    parameter  int Mant             = 23,
    parameter      TableFile        = "table.hex",  // for the two table cores
    parameter  int Stages           = 10,
    parameter  int TagBits          = 1,
    parameter  int MostLeadingZeros = -1,
    localparam int Width            = 1 + ExpBits + FracBits
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic               valid_i,
    output logic               ready_o,
    input  logic [  Width-1:0] a_i,
    input  logic [        1:0] direction_i,
    input  logic               ftz_i,
    input  logic [TagBits-1:0] tag_i,

    output logic               valid_o,
    input  logic               ready_i,
    output logic [  Width-1:0] result_o,
    output logic [        4:0] flags_o,
    output logic [TagBits-1:0] tag_o
);

  localparam int FloatBits = axfp_cosh_pkg::FloatBits;
  localparam int ResultBits = axfp_cosh_pkg::ResultBits;
  localparam int HalvesBits = 9;  // n is at most 129
  localparam logic [FloatBits-1:0] None = '0;  // for a field that a step does not fill

  // The kernel's constants, as fp32 bits.
  localparam logic [31:0] Zero = 32'h00000000;
  localparam logic [31:0] One = 32'h3F800000;
  // The low range: sinh r = r (Sinh1 + Sinh3 r^2), cosh r = 1 + r^2 (Cosh2 + Cosh4 r^2).
  localparam logic [31:0] Sinh1 = 32'h3F7FFBC9;  // 0.99993569, near 1
  localparam logic [31:0] Sinh3 = 32'h3E2CCD2E;  // 0.16875145, near 1/6
  localparam logic [31:0] Cosh2 = 32'h3EFFFB2F;  // 0.49996325, near 1/2
  localparam logic [31:0] Cosh4 = 32'h3D2CA395;  // 0.042148191, near 1/24
  // The high range: e^r = 1 + r + Exp2 r^2 + ... + Exp5 r^5, times the root of 2 if n is not whole.
  localparam logic [31:0] Exp2 = 32'h3EFFFFE8;  // 0.49999928, near 1/2
  localparam logic [31:0] Exp3 = 32'h3E2AAA9C;  // 0.16666645, near 1/6
  localparam logic [31:0] Exp4 = 32'h3D2AEC4E;  // 0.041729264, near 1/24
  localparam logic [31:0] Exp5 = 32'h3C08BA8B;  // 0.0083452566, near 1/120
  localparam logic [31:0] Root2 = 32'h3FB504F3;  // 1.4142135
  localparam logic [31:0] Root2Tail = 32'h329302AE;  // 1.7114271e-08: what Root2 lacks, relative to it

  // poly rounds its inner steps to nearest, so synthesis drops their directed rounding.
  function automatic logic [1:0] inner(logic [1:0] outer);
    inner = Algo == axfp_cosh_pkg::AlgoIntelEp ? outer : axfp_pkg::RoundNearest;
  endfunction

  // An inner float: (1 + frac) * 2^(exp - 127), unless it is zero.
  typedef struct packed {
    logic        zero;
    logic        sign;
    logic [9:0]  exp;
    logic [22:0] frac;
  } float_t;

  typedef struct packed {
    logic [1:0] direction;
    logic       ftz;
    logic [2:0] path;
  } op_t;

  // Each step fills the fields that it knows; synthesis drops those that no later step reads.
  typedef struct packed {
    logic [TagBits-1:0]    tag;
    op_t                   op;
    logic [HalvesBits-1:0] halves;  // 2 n
    float_t                r;       // x, until it is reduced
    float_t                p;
    float_t                side;
  } work_t;

  typedef struct packed {
    logic [TagBits-1:0] tag;
    logic [Width-1:0]   result;
    logic [4:0]         flags;
  } round_t;

  // Icarus 11 takes $bits only of a type, and Yosys 0.23 only of a signal.
  localparam int OpBits = axfp_pkg::DirectionBits + 1 + axfp_cosh_pkg::PathBits;
  localparam int WorkBits = TagBits + OpBits + HalvesBits + 3 * FloatBits;
  localparam int RoundBits = TagBits + Width + axfp_pkg::FlagBits;

  work_t decode_d, quotient_d, reduce_d, poly1_d, poly2_d, poly3_d, poly4_d, poly5_d, poly6_d;
  /* verilator lint_off UNUSEDSIGNAL */
  work_t decode_q, quotient_q, reduce_q, poly1_q, poly2_q, poly3_q, poly4_q, poly5_q, poly6_q;
  /* verilator lint_on UNUSEDSIGNAL */
  round_t round_d, round_q;
  logic decode_valid, quotient_valid, reduce_valid, round_valid;
  logic quotient_ready, reduce_ready, round_ready;
  logic poly1_valid, poly2_valid, poly3_valid, poly4_valid, poly5_valid, poly6_valid;
  logic poly1_ready, poly2_ready, poly3_ready, poly4_ready, poly5_ready, poly6_ready;

  // decode

  logic [2:0] path;
  logic [FloatBits-1:0] x;
  logic unused_sign;

  axfp_cosh_decode #(
      .ExpBits(ExpBits), .FracBits(FracBits), .FiniteOnly(FiniteOnly), .Algo(Algo)
  ) u_decode (
      .magnitude_i(a_i[Width-2:0]),
      .ftz_i,
      .path_o     (path),
      .x_o        (x)
  );

  assign unused_sign = a_i[Width-1];
  assign decode_d = {tag_i, direction_i, ftz_i, path, HalvesBits'(0), x, None, None};

  axfp_stage #(.Width(WorkBits), .Depth(axfp_cosh_pkg::registers_after(0, Stages))) u_decode_stage (
      .clk_i, .rst_ni, .valid_i, .ready_o, .data_i(decode_d),
      .valid_o(decode_valid), .ready_i(quotient_ready), .data_o(decode_q)
  );

  // quotient

  logic [HalvesBits-1:0] halves;

  axfp_cosh_quotient u_quotient (
      .direction_i(inner(decode_q.op.direction)),
      .high_i     (axfp_cosh_pkg::is_high(decode_q.op.path)),
      .exp_i      (decode_q.r.exp),
      .frac_i     (decode_q.r.frac),
      .halves_o   (halves)
  );

  assign quotient_d = {decode_q.tag, decode_q.op, halves, decode_q.r, None, None};

  axfp_stage #(.Width(WorkBits), .Depth(axfp_cosh_pkg::registers_after(1, Stages))) u_quotient_stage (
      .clk_i, .rst_ni, .valid_i(decode_valid), .ready_o(quotient_ready), .data_i(quotient_d),
      .valid_o(quotient_valid), .ready_i(reduce_ready), .data_o(quotient_q)
  );

  // reduce

  logic [FloatBits-1:0] r;

  axfp_cosh_reduce u_reduce (
      .direction_i(inner(quotient_q.op.direction)),
      .high_i     (axfp_cosh_pkg::is_high(quotient_q.op.path)),
      .x_i        (quotient_q.r),
      .halves_i   (quotient_q.halves),
      .r_o        (r)
  );

  assign reduce_d = {quotient_q.tag, quotient_q.op, quotient_q.halves, r, None, None};

  axfp_stage #(.Width(WorkBits), .Depth(axfp_cosh_pkg::registers_after(2, Stages))) u_reduce_stage (
      .clk_i, .rst_ni, .valid_i(quotient_valid), .ready_o(reduce_ready), .data_i(reduce_d),
      .valid_o(reduce_valid), .ready_i(poly1_ready), .data_o(reduce_q)
  );

  // poly1

  logic poly1_high;
  logic [FloatBits-1:0] poly1_p;
  assign poly1_high = axfp_cosh_pkg::is_high(reduce_q.op.path);

  axfp_float_horner #(
      .Core(Core), .Mant(Mant), .TableFile(TableFile), .MostLeadingZeros(MostLeadingZeros)
  ) u_poly1 (
      .direction_i(inner(reduce_q.op.direction)),
      .a_i        (reduce_q.r),
      .b_i        (poly1_high ? axfp_cosh_pkg::fp32(Exp5) : reduce_q.r),
      .c_i        (axfp_cosh_pkg::fp32(poly1_high ? Exp4 : Zero)),
      .float_o    (poly1_p)
  );

  assign poly1_d = {reduce_q.tag, reduce_q.op, reduce_q.halves, reduce_q.r, poly1_p, None};

  axfp_stage #(.Width(WorkBits), .Depth(axfp_cosh_pkg::registers_after(3, Stages))) u_poly1_stage (
      .clk_i, .rst_ni, .valid_i(reduce_valid), .ready_o(poly1_ready), .data_i(poly1_d),
      .valid_o(poly1_valid), .ready_i(poly2_ready), .data_o(poly1_q)
  );

  // poly2

  logic poly2_high;
  logic [FloatBits-1:0] poly2_p;
  assign poly2_high = axfp_cosh_pkg::is_high(poly1_q.op.path);

  axfp_float_horner #(
      .Core(Core), .Mant(Mant), .TableFile(TableFile), .MostLeadingZeros(MostLeadingZeros)
  ) u_poly2 (
      .direction_i(inner(poly1_q.op.direction)),
      .a_i        (poly2_high ? poly1_q.r : axfp_cosh_pkg::fp32(Sinh3)),
      .b_i        (poly1_q.p),
      .c_i        (axfp_cosh_pkg::fp32(poly2_high ? Exp3 : Sinh1)),
      .float_o    (poly2_p)
  );

  assign poly2_d = {poly1_q.tag, poly1_q.op, poly1_q.halves, poly1_q.r, poly2_p, poly1_q.p};

  axfp_stage #(.Width(WorkBits), .Depth(axfp_cosh_pkg::registers_after(4, Stages))) u_poly2_stage (
      .clk_i, .rst_ni, .valid_i(poly1_valid), .ready_o(poly2_ready), .data_i(poly2_d),
      .valid_o(poly2_valid), .ready_i(poly3_ready), .data_o(poly2_q)
  );

  // poly3

  logic poly3_high;
  logic [FloatBits-1:0] poly3_p, gs, odd;
  assign poly3_high = axfp_cosh_pkg::is_high(poly2_q.op.path);

  axfp_cosh_powers #(.Subtract(1)) u_gs (
      .direction_i(inner(poly2_q.op.direction)),
      .n_i        (poly2_q.halves[7:1]),
      .float_o    (gs)
  );

  axfp_float_horner #(
      .Core(Core), .Mant(Mant), .TableFile(TableFile), .MostLeadingZeros(MostLeadingZeros)
  ) u_poly3 (
      .direction_i(inner(poly2_q.op.direction)),
      .a_i        (poly3_high ? poly2_q.r : axfp_cosh_pkg::fp32(Cosh4)),
      .b_i        (poly3_high ? poly2_q.p : poly2_q.side),
      .c_i        (axfp_cosh_pkg::fp32(poly3_high ? Exp2 : Cosh2)),
      .float_o    (poly3_p)
  );

  axfp_float_horner #(
      .Core(Core), .Mant(Mant), .TableFile(TableFile), .MostLeadingZeros(MostLeadingZeros)
  ) u_odd (
      .direction_i(inner(poly2_q.op.direction)),
      .a_i        (poly2_q.p),
      .b_i        (gs),
      .c_i        (axfp_cosh_pkg::fp32(Zero)),
      .float_o    (odd)
  );

  assign poly3_d = {poly2_q.tag, poly2_q.op, poly2_q.halves, poly2_q.r, poly3_p, odd};

  axfp_stage #(.Width(WorkBits), .Depth(axfp_cosh_pkg::registers_after(5, Stages))) u_poly3_stage (
      .clk_i, .rst_ni, .valid_i(poly2_valid), .ready_o(poly3_ready), .data_i(poly3_d),
      .valid_o(poly3_valid), .ready_i(poly4_ready), .data_o(poly3_q)
  );

  // poly4

  logic poly4_high;
  logic [FloatBits-1:0] poly4_p, even_gc;
  assign poly4_high = axfp_cosh_pkg::is_high(poly3_q.op.path);

  axfp_cosh_powers #(.Subtract(0)) u_even_gc (
      .direction_i(inner(poly3_q.op.direction)),
      .n_i        (poly3_q.halves[7:1]),
      .float_o    (even_gc)
  );

  axfp_float_horner #(
      .Core(Core), .Mant(Mant), .TableFile(TableFile), .MostLeadingZeros(MostLeadingZeros)
  ) u_poly4 (
      .direction_i(inner(poly3_q.op.direction)),
      .a_i        (poly4_high ? poly3_q.r : poly3_q.p),
      .b_i        (poly4_high ? poly3_q.p : even_gc),
      .c_i        (axfp_cosh_pkg::fp32(poly4_high ? One : Zero)),
      .float_o    (poly4_p)
  );

  assign poly4_d = {poly3_q.tag, poly3_q.op, poly3_q.halves, poly3_q.r, poly4_p, poly3_q.side};

  axfp_stage #(.Width(WorkBits), .Depth(axfp_cosh_pkg::registers_after(6, Stages))) u_poly4_stage (
      .clk_i, .rst_ni, .valid_i(poly3_valid), .ready_o(poly4_ready), .data_i(poly4_d),
      .valid_o(poly4_valid), .ready_i(poly5_ready), .data_o(poly4_q)
  );

  // poly5

  logic poly5_high;
  logic [FloatBits-1:0] poly5_p, low;
  logic [ResultBits-1:0] poly5_sum;
  assign poly5_high = axfp_cosh_pkg::is_high(poly4_q.op.path);
  assign low = axfp_cosh_pkg::fp32(poly4_q.halves[0] ? Root2Tail : Zero);

  axfp_float_fma #(
      .Core(Core), .Mant(Mant), .TableFile(TableFile), .MostLeadingZeros(MostLeadingZeros)
  ) u_poly5 (
      .direction_i(inner(poly4_q.op.direction)),
      .a_i        (poly5_high ? poly4_q.r : poly4_q.p),
      .b_i        (poly5_high ? poly4_q.p : poly4_q.r),
      .c_i        (poly5_high ? low : poly4_q.side),
      .result_o   (poly5_sum)
  );

  axfp_float_underflow u_poly5_round (
      .direction_i(inner(poly4_q.op.direction)),
      .ftz_i      (poly4_q.op.ftz),
      .result_i   (poly5_sum),
      .float_o    (poly5_p)
  );

  assign poly5_d = {poly4_q.tag, poly4_q.op, poly4_q.halves, poly4_q.r, poly5_p, None};

  axfp_stage #(.Width(WorkBits), .Depth(axfp_cosh_pkg::registers_after(7, Stages))) u_poly5_stage (
      .clk_i, .rst_ni, .valid_i(poly4_valid), .ready_o(poly5_ready), .data_i(poly5_d),
      .valid_o(poly5_valid), .ready_i(poly6_ready), .data_o(poly5_q)
  );

  // poly6

  logic poly6_high;
  logic [FloatBits-1:0] poly6_p, gc, root;
  logic [ResultBits-1:0] poly6_sum;
  assign poly6_high = axfp_cosh_pkg::is_high(poly5_q.op.path);
  assign root = axfp_cosh_pkg::fp32(poly5_q.halves[0] ? Root2 : One);

  axfp_cosh_powers #(.Subtract(0)) u_gc (
      .direction_i(inner(poly5_q.op.direction)),
      .n_i        (poly5_q.halves[7:1]),
      .float_o    (gc)
  );

  axfp_float_fma #(
      .Core(Core), .Mant(Mant), .TableFile(TableFile), .MostLeadingZeros(MostLeadingZeros)
  ) u_poly6 (
      .direction_i(poly5_q.op.direction),
      .a_i        (poly6_high ? poly5_q.p : poly5_q.r),
      .b_i        (poly6_high ? root : poly5_q.p),
      .c_i        (poly6_high ? root : gc),
      .result_o   (poly6_sum)
  );

  axfp_float_round u_poly6_round (
      .direction_i(poly5_q.op.direction),
      .result_i   (poly6_sum),
      .float_o    (poly6_p)
  );

  assign poly6_d = {poly5_q.tag, poly5_q.op, poly5_q.halves, None, poly6_p, None};

  axfp_stage #(.Width(WorkBits), .Depth(axfp_cosh_pkg::registers_after(8, Stages))) u_poly6_stage (
      .clk_i, .rst_ni, .valid_i(poly5_valid), .ready_o(poly6_ready), .data_i(poly6_d),
      .valid_o(poly6_valid), .ready_i(round_ready), .data_o(poly6_q)
  );

  // round

  axfp_cosh_encode #(
      .ExpBits(ExpBits), .FracBits(FracBits), .FiniteOnly(FiniteOnly), .Algo(Algo)
  ) u_encode (
      .direction_i(poly6_q.op.direction),
      .ftz_i      (poly6_q.op.ftz),
      .path_i     (poly6_q.op.path),
      .n_i        (poly6_q.halves[8:1]),
      .y_i        (poly6_q.p),
      .result_o   (round_d.result),
      .flags_o    (round_d.flags)
  );

  assign round_d.tag = poly6_q.tag;

  axfp_stage #(.Width(RoundBits), .Depth(axfp_cosh_pkg::registers_after(9, Stages))) u_round_stage (
      .clk_i, .rst_ni, .valid_i(poly6_valid), .ready_o(round_ready), .data_i(round_d),
      .valid_o(round_valid), .ready_i, .data_o(round_q)
  );

  assign valid_o = round_valid;
  assign {tag_o, result_o, flags_o} = round_q;

endmodule
