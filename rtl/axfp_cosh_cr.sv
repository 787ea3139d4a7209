// axfp_cosh for Algo = AlgoCr: the true cosh, rounded once. With x = (m + j / 2^K) ln 2 + r,
//
//   2 cosh x / 2^m = (P + Q) cosh r + (P - Q) sinh r,   P = 2^(j / 2^K),   Q = 1 / (P 4^m)
//
//   decode    x in fixed point, its path, and whether it is an exception
//   quotient  n = m 2^K + j
//   reduce    r
//   square    s = r r
//   poly1     even = s / 24                 odd = 1 / 6 + s / 120
//   poly2     even = s / 2 + s even         odd = s odd
//   poly3                                   odd = r + odd r
//   powers    r = P + Q                     s = P - Q
//   sum       r = y = r + even r + odd s
//   round     y 2^(m - 1), to the unit's format
//
// Every step truncates. The few inputs that this leaves on the wrong side of a rounding boundary
// are the exceptions. docs/arithmetic.md has the error budget; the model must have the same widths.
module axfp_cosh_cr #(
    parameter  int ExpBits    = 8,
    parameter  int FracBits   = 23,
    parameter  int FiniteOnly = 0,
    parameter  int Stages     = 10,
    parameter  int TagBits    = 1,
    localparam int Width      = 1 + ExpBits + FracBits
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

  // The constants and tables of axfp_cosh_cr_pkg are Q1.56, and a table has 2^6 entries.
  localparam int TablePoint = 56;
  localparam int EntryBits = 6;

  // Fraction bits of every value. Errors are in units of the last.
  localparam int Point = axfp_pkg::max(2 * FracBits + 1 + (23 - FracBits) / 3, FracBits + 11);
  // Bits of j. With r below 0.77 / 2^K, the series leaves out less than 2 units.
  localparam int K = (Point - 5) / 6 < EntryBits ? (Point - 5) / 6 : EntryBits;
  // The quotient's x and 1 / ln 2, which leave it at most 0.11 too small.
  localparam int QuotientXBits = K + 5;
  localparam int QuotientConstantBits = K + 11;
  // More bits of ln 2, which leave r within 2 units.
  localparam int GuardBits = 8;

  localparam int RBits = Point - K;
  localparam int SquareBits = Point - 2 * K;
  localparam int ValueBits = Point + 2;
  localparam int XBits = Point + 7;  // x is below 2^7
  localparam int MBits = 8;
  localparam int NBits = MBits + K;
  localparam int Cut = TablePoint - Point;

  typedef struct packed {
    logic [1:0] direction;
    logic [2:0] path;
    logic       exception;
  } op_t;

  // Each step fills the fields that it knows; synthesis drops the bits that no later step reads.
  typedef struct packed {
    logic [TagBits-1:0]   tag;
    op_t                  op;
    logic [NBits-1:0]     n;
    logic [XBits-1:0]     r;     // x, until it is reduced
    logic [ValueBits-1:0] s;
    logic [ValueBits-1:0] even;
    logic [ValueBits-1:0] odd;
  } work_t;

  typedef struct packed {
    logic [TagBits-1:0] tag;
    logic [Width-1:0]   result;
    logic [4:0]         flags;
  } round_t;

  // Icarus 11 takes $bits only of a type, and Yosys 0.23 only of a signal.
  localparam int OpBits = axfp_pkg::DirectionBits + axfp_cosh_pkg::PathBits + 1;
  localparam int WorkBits = TagBits + OpBits + NBits + XBits + 3 * ValueBits;
  localparam int RoundBits = TagBits + Width + axfp_pkg::FlagBits;
  localparam logic [ValueBits-1:0] None = '0;  // for a field that a step does not fill
  localparam logic [XBits-ValueBits-1:0] Pad = '0;  // above a value in the field r

  work_t decode_d, quotient_d, reduce_d, square_d, poly1_d, poly2_d, poly3_d, powers_d, sum_d;
  /* verilator lint_off UNUSEDSIGNAL */
  work_t decode_q, quotient_q, reduce_q, square_q, poly1_q, poly2_q, poly3_q, powers_q, sum_q;
  /* verilator lint_on UNUSEDSIGNAL */
  round_t round_d, round_q;
  logic decode_valid, quotient_valid, reduce_valid, square_valid, poly1_valid;
  logic poly2_valid, poly3_valid, powers_valid, sum_valid, round_valid;
  logic quotient_ready, reduce_ready, square_ready, poly1_ready;
  logic poly2_ready, poly3_ready, powers_ready, sum_ready, round_ready;

  // decode

  logic [2:0] path;
  logic [XBits-1:0] x;
  logic exception, unused_sign;

  axfp_cr_decode #(
      .ExpBits(ExpBits), .FracBits(FracBits), .FiniteOnly(FiniteOnly), .Point(Point)
  ) u_decode (
      .magnitude_i(a_i[Width-2:0]), .ftz_i, .path_o(path), .exception_o(exception), .x_o(x)
  );

  assign unused_sign = a_i[Width-1];
  assign decode_d = {tag_i, direction_i, path, exception, NBits'(0), x, None, None, None};

  axfp_stage #(.Width(WorkBits), .Depth(axfp_cosh_pkg::registers_after(0, Stages))) u_decode_stage (
      .clk_i, .rst_ni, .valid_i, .ready_o, .data_i(decode_d),
      .valid_o(decode_valid), .ready_i(quotient_ready), .data_o(decode_q)
  );

  // quotient

  localparam logic [QuotientConstantBits:0] Log2E =
      (QuotientConstantBits + 1)'(axfp_cosh_cr_pkg::Log2E >> (TablePoint - QuotientConstantBits));
  logic [NBits-1:0] n;
  logic [QuotientXBits+QuotientConstantBits-K-1:0] unused_quotient;

  assign {n, unused_quotient} = decode_q.r[XBits-1:Point-QuotientXBits] * Log2E;
  assign quotient_d = {decode_q.tag, decode_q.op, n, decode_q.r, None, None, None};

  axfp_stage #(.Width(WorkBits), .Depth(axfp_cosh_pkg::registers_after(1, Stages))) u_quotient_stage (
      .clk_i, .rst_ni, .valid_i(decode_valid), .ready_o(quotient_ready), .data_i(quotient_d),
      .valid_o(quotient_valid), .ready_i(reduce_ready), .data_o(quotient_q)
  );

  // reduce

  localparam logic [Point+GuardBits-1:0] Ln2 =
      (Point + GuardBits)'(axfp_cosh_cr_pkg::Ln2 >> (Cut - GuardBits));
  logic [RBits-1:0] multiple, r;
  logic [GuardBits+K-1:0] unused_guard;

  // The leading bits cancel, so they are not computed.
  assign {multiple, unused_guard} = quotient_q.n * Ln2;
  assign r = quotient_q.r[RBits-1:0] - multiple;
  assign reduce_d = {quotient_q.tag, quotient_q.op, quotient_q.n, XBits'(r), None, None, None};

  axfp_stage #(.Width(WorkBits), .Depth(axfp_cosh_pkg::registers_after(2, Stages))) u_reduce_stage (
      .clk_i, .rst_ni, .valid_i(quotient_valid), .ready_o(reduce_ready), .data_i(reduce_d),
      .valid_o(reduce_valid), .ready_i(square_ready), .data_o(reduce_q)
  );

  // square

  logic [ValueBits-1:0] square;

  axfp_cr_product #(.Point(Point), .ABits(RBits), .BBits(RBits)) u_square (
      .a_i(reduce_q.r[ValueBits-1:0]), .b_i(reduce_q.r[ValueBits-1:0]), .product_o(square)
  );

  assign square_d = {reduce_q.tag, reduce_q.op, reduce_q.n, reduce_q.r, square, None, None};

  axfp_stage #(.Width(WorkBits), .Depth(axfp_cosh_pkg::registers_after(3, Stages))) u_square_stage (
      .clk_i, .rst_ni, .valid_i(reduce_valid), .ready_o(square_ready), .data_i(square_d),
      .valid_o(square_valid), .ready_i(poly1_ready), .data_o(square_q)
  );

  // poly1. A term that is later multiplied by r, r^2 or r^3 omits its last K, 2 K or 3 K bits.

  localparam logic [ValueBits-1:0] One6th = ValueBits'(axfp_cosh_cr_pkg::One6th >> Cut);
  localparam logic [ValueBits-1:0] One24th = ValueBits'(axfp_cosh_cr_pkg::One24th >> Cut);
  localparam logic [ValueBits-1:0] One120th = ValueBits'(axfp_cosh_cr_pkg::One120th >> Cut);
  logic [ValueBits-1:0] by_24, by_120;

  axfp_cr_product #(.Point(Point), .ABits(SquareBits), .BBits(Point - 4), .Spared(2 * K)) u_by_24 (
      .a_i(square_q.s), .b_i(One24th), .product_o(by_24)
  );

  axfp_cr_product #(.Point(Point), .ABits(SquareBits), .BBits(Point - 6), .Spared(3 * K)) u_by_120 (
      .a_i(square_q.s), .b_i(One120th), .product_o(by_120)
  );

  assign poly1_d = {
    square_q.tag, square_q.op, square_q.n, square_q.r, square_q.s, by_24, One6th + by_120
  };

  axfp_stage #(.Width(WorkBits), .Depth(axfp_cosh_pkg::registers_after(4, Stages))) u_poly1_stage (
      .clk_i, .rst_ni, .valid_i(square_valid), .ready_o(poly1_ready), .data_i(poly1_d),
      .valid_o(poly1_valid), .ready_i(poly2_ready), .data_o(poly1_q)
  );

  // poly2

  logic [ValueBits-1:0] quartic, odd;

  axfp_cr_product #(.Point(Point), .ABits(SquareBits), .BBits(SquareBits - 4)) u_quartic (
      .a_i(poly1_q.s), .b_i(poly1_q.even), .product_o(quartic)
  );

  axfp_cr_product #(.Point(Point), .ABits(SquareBits), .BBits(Point - 2), .Spared(K)) u_odd (
      .a_i(poly1_q.s), .b_i(poly1_q.odd), .product_o(odd)
  );

  assign poly2_d = {
    poly1_q.tag, poly1_q.op, poly1_q.n, poly1_q.r, None, (poly1_q.s >> 1) + quartic, odd
  };

  axfp_stage #(.Width(WorkBits), .Depth(axfp_cosh_pkg::registers_after(5, Stages))) u_poly2_stage (
      .clk_i, .rst_ni, .valid_i(poly1_valid), .ready_o(poly2_ready), .data_i(poly2_d),
      .valid_o(poly2_valid), .ready_i(poly3_ready), .data_o(poly2_q)
  );

  // poly3

  logic [ValueBits-1:0] cubic;

  axfp_cr_product #(.Point(Point), .ABits(SquareBits - 2), .BBits(RBits)) u_cubic (
      .a_i(poly2_q.odd), .b_i(poly2_q.r[ValueBits-1:0]), .product_o(cubic)
  );

  assign poly3_d = {
    poly2_q.tag, poly2_q.op, poly2_q.n, Pad, None, None, poly2_q.even, poly2_q.r[ValueBits-1:0] + cubic
  };

  axfp_stage #(.Width(WorkBits), .Depth(axfp_cosh_pkg::registers_after(6, Stages))) u_poly3_stage (
      .clk_i, .rst_ni, .valid_i(poly2_valid), .ready_o(poly3_ready), .data_i(poly3_d),
      .valid_o(poly3_valid), .ready_i(powers_ready), .data_o(poly3_q)
  );

  // powers

  logic [EntryBits-1:0] entry;
  logic [MBits-1:0] m;
  logic [TablePoint:0] rising, falling;
  logic [ValueBits-1:0] p, q;

  assign entry = EntryBits'(poly3_q.n[K-1:0]) << (EntryBits - K);
  assign m = poly3_q.n[NBits-1:K];
  assign rising = axfp_cosh_cr_pkg::rising(entry);
  assign falling = axfp_cosh_cr_pkg::falling(entry);
  assign p = ValueBits'(rising >> Cut);

  axfp_shift_sticky #(.Width(ValueBits), .CountBits(6)) u_falling (
      .value_i(ValueBits'(falling >> Cut)),
      .count_i({m[7:5] != '0 ? 5'd31 : m[4:0], 1'b0}),
      .value_o(q)
  );

  assign powers_d = {poly3_q.tag, poly3_q.op, poly3_q.n, Pad, p + q, p - q, poly3_q.even, poly3_q.odd};

  axfp_stage #(.Width(WorkBits), .Depth(axfp_cosh_pkg::registers_after(7, Stages))) u_powers_stage (
      .clk_i, .rst_ni, .valid_i(poly3_valid), .ready_o(powers_ready), .data_i(powers_d),
      .valid_o(powers_valid), .ready_i(sum_ready), .data_o(powers_q)
  );

  // sum

  logic [ValueBits-1:0] by_cosh, by_sinh, y;

  axfp_cr_product #(.Point(Point), .ABits(SquareBits - 1), .BBits(ValueBits)) u_by_cosh (
      .a_i(powers_q.even), .b_i(powers_q.r[ValueBits-1:0]), .product_o(by_cosh)
  );

  axfp_cr_product #(.Point(Point), .ABits(RBits), .BBits(Point + 1)) u_by_sinh (
      .a_i(powers_q.odd), .b_i(powers_q.s), .product_o(by_sinh)
  );

  assign y = powers_q.r[ValueBits-1:0] + by_cosh + by_sinh;
  assign sum_d = {powers_q.tag, powers_q.op, powers_q.n, Pad, y, None, None, None};

  axfp_stage #(.Width(WorkBits), .Depth(axfp_cosh_pkg::registers_after(8, Stages))) u_sum_stage (
      .clk_i, .rst_ni, .valid_i(powers_valid), .ready_o(sum_ready), .data_i(sum_d),
      .valid_o(sum_valid), .ready_i(round_ready), .data_o(sum_q)
  );

  // round

  axfp_cr_encode #(.ExpBits(ExpBits), .FracBits(FracBits), .FiniteOnly(FiniteOnly)) u_encode (
      .direction_i(sum_q.op.direction),
      .path_i     (sum_q.op.path),
      .exception_i(sum_q.op.exception),
      .m_i        (sum_q.n[NBits-1:K]),
      .y_i        (sum_q.r[Point+1:Point-FracBits-2]),
      .result_o   (round_d.result),
      .flags_o    (round_d.flags)
  );

  assign round_d.tag = sum_q.tag;

  axfp_stage #(.Width(RoundBits), .Depth(axfp_cosh_pkg::registers_after(9, Stages))) u_round_stage (
      .clk_i, .rst_ni, .valid_i(sum_valid), .ready_o(round_ready), .data_i(round_d),
      .valid_o(round_valid), .ready_i, .data_o(round_q)
  );

  assign valid_o = round_valid;
  assign {tag_o, result_o, flags_o} = round_q;

endmodule
