// An approximate floating-point multiplier: one operation a clock, results in order.
// docs/rtl.md describes the ports and parameters, docs/arithmetic.md every result bit.
//
//   decode  reads both operands, adds their exponents and keeps Mant bits of each fraction
//   core    multiplies the significands, exactly or not
//   round   rounds to the result's format
//
// Each step's outcome is <step>_d; <step>_q is the same past the step's register, if it has one.
// The third register lies inside round, and the second can lie inside the core's product.
module axfp_mul #(
    parameter  int ExpBits          = 8,
    parameter  int FracBits         = 23,
    parameter  int FiniteOnly       = 0,  // 1 fn, 2 fnuz, 3 b11fnuz
    parameter  int OutExpBits       = ExpBits,
    parameter  int OutFracBits      = FracBits,
    parameter  int OutFiniteOnly    = FiniteOnly,
    parameter  int Core             = axfp_pkg::CoreExact,
    parameter  int Mant             = axfp_pkg::WholeFraction,
    parameter      TableFile        = "table.hex",  // for the two table cores
    parameter  int FixedMode        = 0,  // 1 ignores rm_i and ftz_i
    parameter  int FixedRm          = 0,
    parameter  int FixedFtz         = 1,
    parameter  int Stages           = 3,
    parameter  int TagBits          = 1,
    parameter  int MostLeadingZeros = -1,  // of the products of Core 7 or 8; -1 for any
    parameter  int MoreRounding     = 0,  // 1 makes rm_i 4 away and 5 odd
    parameter  int Overflow         = axfp_pkg::OverflowDefault,
    parameter  int TinyBefore       = 0,  // 1 judges tininess before rounding
    parameter  int PlainProduct     = 0,  // 1 multiplies with `*`, for an FPGA's DSP blocks
    parameter  int BExpBits         = ExpBits,  // b's format
    parameter  int BFracBits        = FracBits,
    parameter  int BFiniteOnly      = FiniteOnly,
    parameter  int NoFlags          = 0,  // 1 ties flags_o to 0
    localparam int Width            = axfp_pkg::width(ExpBits, FracBits),
    localparam int BWidth           = axfp_pkg::width(BExpBits, BFracBits),
    localparam int OutWidth         = axfp_pkg::width(OutExpBits, OutFracBits)
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic               valid_i,
    output logic               ready_o,
    input  logic [  Width-1:0] a_i,
    input  logic [ BWidth-1:0] b_i,
    input  logic [        2:0] rm_i,
    input  logic               ftz_i,
    input  logic [TagBits-1:0] tag_i,

    output logic                valid_o,
    input  logic                ready_i,
    output logic [OutWidth-1:0] result_o,
    output logic [         4:0] flags_o,
    output logic [ TagBits-1:0] tag_o
);

  localparam int GivenMant = axfp_pkg::mant_of(Mant, FracBits, BFracBits);
  localparam logic StagesAreLegal = Stages >= 0 && Stages <= 8;

  axfp_check_parameters #(
      .ExpBits         (ExpBits),
      .FracBits        (FracBits),
      .FiniteOnly      (FiniteOnly),
      .OutExpBits      (OutExpBits),
      .OutFracBits     (OutFracBits),
      .OutFiniteOnly   (OutFiniteOnly),
      .Core            (Core),
      .Mant            (GivenMant),
      .FixedMode       (FixedMode),
      .FixedRm         (FixedRm),
      .FixedFtz        (FixedFtz),
      .Stages          (Stages),
      .TagBits         (TagBits),
      .MostLeadingZeros(MostLeadingZeros),
      .MoreRounding    (MoreRounding),
      .Overflow        (Overflow),
      .TinyBefore      (TinyBefore),
      .PlainProduct    (PlainProduct),
      .BExpBits        (BExpBits),
      .BFracBits       (BFracBits),
      .BFiniteOnly     (BFiniteOnly),
      .NoFlags         (NoFlags)
  ) u_check ();

  // The parameters, clamped to legal values, under the names that docs/arithmetic.md uses.
  localparam int X = axfp_pkg::clamp(ExpBits, 2, 11);
  localparam int Y = axfp_pkg::clamp(FracBits, 1, 52);
  localparam int BX = axfp_pkg::clamp(BExpBits, 2, 11);
  localparam int BY = axfp_pkg::clamp(BFracBits, 1, 52);
  localparam int OutX = axfp_pkg::clamp(OutExpBits, 2, 11);
  localparam int OutY = axfp_pkg::clamp(OutFracBits, 1, 52);
  localparam int M = axfp_pkg::clamp(GivenMant, 1, axfp_pkg::is_table(Core) ? 11 : 52);
  localparam int Zeros = axfp_pkg::clamp(MostLeadingZeros, -1, 2 * M);
  localparam int More = axfp_pkg::clamp(MoreRounding, 0, 1);

  // The first register cuts the longest path most evenly. The next two cut what is before and
  // after it, and any more are for retiming.
  localparam int CoreDepth = Stages >= 1 ? 1 : 0;
  localparam int DecodeDepth = Stages >= 2 ? 1 : 0;
  localparam int DecidedDepth = Stages >= 3 ? 1 : 0;
  localparam int RoundDepth = StagesAreLegal ? Stages - CoreDepth - DecodeDepth - DecidedDepth : 0;

  // A unit with two registers or more is built for speed, and any other for area.
  localparam logic IsFast = DecodeDepth > 0;
  localparam logic AlwaysFlushes = FixedMode != 0 && FixedFtz != 0;

  // A product is built from rows where that is smaller than `*`, or faster. If subnormals are always
  // flushed, decode has no work on the fractions, and the rows are added up in that time.
  localparam logic BuildsProduct =
      PlainProduct == 0 && axfp_pkg::multiplies(Core) && (IsFast || M >= axfp_pkg::LeastBoothMant);
  localparam logic StartsEarly = BuildsProduct && IsFast && AlwaysFlushes;
  localparam int ProductBits = 2 * M + 2;
  localparam int EarlyBits = StartsEarly ? 2 * ProductBits : 1;

  localparam int SigBits = OutY + 4;  // with two integer bits, guard and sticky
  localparam int DecisionBits = axfp_pkg::decision_bits(OutX, OutY);

  // Exponents carry the result's bias, in a width that no product or operand can overflow.
  localparam int Rebias = axfp_pkg::format_bias(OutX, OutFiniteOnly) - axfp_pkg::format_bias(X, FiniteOnly)
                        - axfp_pkg::format_bias(BX, BFiniteOnly);
  localparam int LowestScale = axfp_pkg::is_built_in(Core) ? 0 : Zeros < 0 ? -2 * M : -Zeros;
  localparam int LowestExp = Rebias + (1 - Y) + (1 - BY) + LowestScale;
  localparam int HighestExp = Rebias + (1 << X) + (1 << BX);
  localparam int WideExpBits = axfp_pkg::max(
      axfp_pkg::signed_bits(LowestExp - 1, HighestExp),
      axfp_pkg::signed_bits(-SigBits, 1 << OutX)
  );

  // Where decode normalises subnormals, that fills its clock, so the exponents are added just past
  // its register, beside the product.
  localparam logic EndsLate = IsFast && !AlwaysFlushes;
  localparam int LateBits = EndsLate ? WideExpBits : 1;

  typedef struct packed {
    logic [TagBits-1:0]     tag;
    logic [1+More:0]        direction;
    logic                   ftz;
    logic [1:0]             kind;
    logic                   invalid;
    logic                   sign;
    logic [M-1:0]           i;
    logic [M-1:0]           j;
    logic [WideExpBits-1:0] exp;
  } decode_t;

  typedef struct packed {
    logic [TagBits-1:0]     tag;
    logic [1+More:0]        direction;
    logic                   ftz;
    logic [1:0]             kind;
    logic                   invalid;
    logic                   sign;
    logic [WideExpBits-1:0] exp;
    logic [SigBits-1:0]     sig;  // Q2.(OutY + 2), last bit sticky
  } core_t;

  typedef struct packed {
    logic [TagBits-1:0]      tag;
    logic [1:0]              kind;
    logic                    invalid;
    logic                    sign;
    logic [DecisionBits-1:0] decision;
  } decided_t;

  typedef struct packed {
    logic [TagBits-1:0]  tag;
    logic [OutWidth-1:0] result;
    logic [4:0]          flags;
  } round_t;

  // Icarus 11 takes $bits only of a type, and Yosys 0.23 only of a signal.
  localparam int ModeBits = axfp_pkg::DirectionBits + More + 1;  // direction, ftz
  localparam int ClassBits = axfp_pkg::KindBits + 2;  // kind, invalid, sign
  localparam int DecodeBits = TagBits + ModeBits + ClassBits + 2 * M + WideExpBits;
  localparam int CoreBits = TagBits + ModeBits + ClassBits + WideExpBits + SigBits;
  localparam int DecidedBits = TagBits + ClassBits + DecisionBits;
  localparam int RoundBits = TagBits + OutWidth + axfp_pkg::FlagBits;

  decode_t decode_d, decode_q;
  core_t core_d, core_q;
  decided_t decided_d, decided_q;
  round_t round_d, round_q;
  logic decode_valid, core_valid, decided_valid, round_valid;
  logic core_ready, decided_ready, round_ready;

  // decode

  logic ftz;

  axfp_mode #(
      .FixedMode   (FixedMode),
      .FixedRm     (FixedRm),
      .FixedFtz    (FixedFtz),
      .MoreRounding(More)
  ) u_mode (
      .rm_i,
      .ftz_i,
      .direction_o(decode_d.direction),
      .ftz_o      (ftz)
  );

  // Index 0 is a, index 1 is b.
  logic [1:0] is_zero, is_inf, is_nan, is_signalling;
  logic [2*WideExpBits-1:0] exps;
  logic [2*M-1:0] kept;
  logic [Width+BWidth-1:0] operands;

  assign operands = {b_i, a_i};

  genvar k;
  for (k = 0; k < 2; k++) begin : g_operand
    localparam int ThisX = k == 0 ? X : BX;
    localparam int ThisY = k == 0 ? Y : BY;

    logic [ThisY-1:0] fraction;

    axfp_unpack #(
        .ExpBits    (ThisX),
        .FracBits   (ThisY),
        .FiniteOnly (k == 0 ? FiniteOnly : BFiniteOnly),
        .WideExpBits(WideExpBits)
    ) u_unpack (
        .value_i     (operands[k*Width+:1+ThisX+ThisY]),
        .ftz_i       (ftz),
        .zero_o      (is_zero[k]),
        .inf_o       (is_inf[k]),
        .nan_o       (is_nan[k]),
        .signalling_o(is_signalling[k]),
        .exp_o       (exps[k*WideExpBits+:WideExpBits]),
        .fraction_o  (fraction)
    );

    axfp_resize #(
        .InBits (ThisY),
        .OutBits(M)
    ) u_keep (
        .value_i(fraction),
        .value_o(kept[k*M+:M])
    );
  end

  logic [WideExpBits-1:0] a_exp, b_exp;
  assign {b_exp, a_exp} = exps;

  // A bias is odd, so taking it away is a carry into the adder and a change to the top bits.
  logic [WideExpBits-1:0] exp_sum;

  if (IsFast) begin : g_fast_sum
    assign exp_sum = a_exp + b_exp + WideExpBits'(Rebias);
  end else begin : g_small_sum
    logic [WideExpBits-1:0] biased;

    axfp_ripple_add #(
        .Width(WideExpBits)
    ) u_add (
        .a_i    (a_exp),
        .b_i    (b_exp),
        .carry_i(1'(Rebias)),
        .sum_o  (biased)
    );

    assign exp_sum = biased + WideExpBits'(Rebias & ~1);
  end

  // Where an operand is a NaN, only a flag depends on whether it is also taken for an infinity. So a
  // unit without flags looks at the exponents alone, which saves gates.
  logic has_inf, inf_times_zero;
  assign has_inf = NoFlags == 0 ? |is_inf
                 : FiniteOnly == axfp_pkg::Ieee && &a_i[Width-2-:X]
                || BFiniteOnly == axfp_pkg::Ieee && &b_i[BWidth-2-:BX];
  assign inf_times_zero = has_inf && |is_zero;

  assign decode_d.tag = tag_i;
  assign decode_d.ftz = ftz;
  assign decode_d.kind = |is_nan || inf_times_zero ? axfp_pkg::KindNan
                       : has_inf ? axfp_pkg::KindInf
                       : |is_zero ? axfp_pkg::KindZero
                       : axfp_pkg::KindFinite;
  assign decode_d.invalid = |is_signalling || inf_times_zero;
  assign decode_d.sign = a_i[Width-1] ^ b_i[BWidth-1];
  assign decode_d.exp = EndsLate ? a_exp : exp_sum;
  assign decode_d.i = kept[0+:M];
  assign decode_d.j = kept[M+:M];

  // Beside decode's outcome, the register holds work that is only half done: the product's addends
  // if it starts early, or a part of the exponent if that ends late.
  logic [EarlyBits-1:0] early_addends_d, early_addends_q;
  logic [LateBits-1:0] late_exp_d, late_exp_q;
  logic [WideExpBits-1:0] exp;
  decode_t held;

  assign late_exp_d = EndsLate ? LateBits'(b_exp) : '0;

  axfp_stage #(
      .Width(EarlyBits + LateBits + DecodeBits),
      .Depth(DecodeDepth)
  ) u_decode_stage (
      .clk_i,
      .rst_ni,
      .valid_i,
      .ready_o,
      .data_i ({early_addends_d, late_exp_d, decode_d}),
      .valid_o(decode_valid),
      .ready_i(core_ready),
      .data_o ({early_addends_q, late_exp_q, held})
  );

  assign exp = EndsLate ? held.exp + WideExpBits'(late_exp_q) + WideExpBits'(Rebias) : held.exp;
  assign decode_q = {held[DecodeBits-1:WideExpBits], exp};

  // core

  logic [2*ProductBits-1:0] addends;
  logic [ProductBits-1:0] sum, carry, exact_product;

  if (BuildsProduct) begin : g_rows
    localparam logic IsForced = axfp_pkg::forces_last_bit(Core);

    axfp_exact_product #(
        .Mant(M)
    ) u_product (
        .i_i    ((StartsEarly ? kept[0+:M] : decode_q.i) | M'(IsForced)),
        .j_i    ((StartsEarly ? kept[M+:M] : decode_q.j) | M'(IsForced)),
        .sum_o  (addends[0+:ProductBits]),
        .carry_o(addends[ProductBits+:ProductBits])
    );
  end else begin : g_no_rows
    assign addends = '0;
  end

  assign early_addends_d = StartsEarly ? EarlyBits'(addends) : '0;
  assign {carry, sum} = StartsEarly ? (2 * ProductBits)'(early_addends_q) : addends;

  // The lowest columns have no carries left, so the adder is cut a little above its middle.
  axfp_select_add #(
      .Width  (ProductBits),
      .LowBits(IsFast ? ProductBits / 2 + 2 : ProductBits)
  ) u_product_add (
      .a_i  (sum),
      .b_i  (carry),
      .sum_o(exact_product)
  );

  logic product_is_zero;
  logic [WideExpBits-1:0] scale;
  logic [2*M+2:0] product;

  axfp_core #(
      .Core            (Core),
      .Mant            (M),
      .TableFile       (TableFile),
      .ScaleBits       (WideExpBits),
      .MostLeadingZeros(Zeros),
      .ProductGiven    (BuildsProduct ? 1 : 0)
  ) u_core (
      .i_i      (decode_q.i),
      .j_i      (decode_q.j),
      .product_i(exact_product),
      .zero_o   (product_is_zero),
      .scale_o  (scale),
      .sig_o    (product)
  );

  axfp_resize #(
      .InBits (2 * M + 3),
      .OutBits(SigBits),
      .Sticky (1)
  ) u_cut (
      .value_i(product),
      .value_o(core_d.sig)
  );

  assign core_d.tag = decode_q.tag;
  assign core_d.direction = decode_q.direction;
  assign core_d.ftz = decode_q.ftz;
  assign core_d.kind = decode_q.kind == axfp_pkg::KindFinite && product_is_zero
                     ? axfp_pkg::KindZero : decode_q.kind;
  assign core_d.invalid = decode_q.invalid;
  assign core_d.sign = decode_q.sign;
  assign core_d.exp = decode_q.exp + scale;

  axfp_stage #(
      .Width(CoreBits),
      .Depth(CoreDepth)
  ) u_core_stage (
      .clk_i,
      .rst_ni,
      .valid_i(decode_valid),
      .ready_o(core_ready),
      .data_i (core_d),
      .valid_o(core_valid),
      .ready_i(decided_ready),
      .data_o (core_q)
  );

  // round

  axfp_round_decide #(
      .ExpBits     (OutX),
      .FracBits    (OutY),
      .FiniteOnly  (OutFiniteOnly),
      .WideExpBits (WideExpBits),
      .MoreRounding(More),
      .Overflow    (Overflow),
      .TinyBefore  (TinyBefore)
  ) u_decide (
      .direction_i(core_q.direction),
      .random_i   (1'b0),
      .ftz_i      (core_q.ftz),
      .sign_i     (core_q.sign),
      .exp_i      (core_q.exp),
      .sig_i      (core_q.sig),
      .decision_o (decided_d.decision)
  );

  assign decided_d.tag = core_q.tag;
  assign decided_d.kind = core_q.kind;
  assign decided_d.invalid = core_q.invalid;
  assign decided_d.sign = core_q.sign;

  axfp_stage #(
      .Width(DecidedBits),
      .Depth(DecidedDepth)
  ) u_decided_stage (
      .clk_i,
      .rst_ni,
      .valid_i(core_valid),
      .ready_o(decided_ready),
      .data_i (decided_d),
      .valid_o(decided_valid),
      .ready_i(round_ready),
      .data_o (decided_q)
  );

  axfp_round_pack #(
      .ExpBits   (OutX),
      .FracBits  (OutY),
      .FiniteOnly(OutFiniteOnly),
      .Overflow  (Overflow)
  ) u_pack (
      .kind_i    (decided_q.kind),
      .invalid_i (decided_q.invalid),
      .sign_i    (decided_q.sign),
      .decision_i(decided_q.decision),
      .result_o  (round_d.result),
      .flags_o   (round_d.flags)
  );

  assign round_d.tag = decided_q.tag;

  axfp_stage #(
      .Width(RoundBits),
      .Depth(RoundDepth)
  ) u_round_stage (
      .clk_i,
      .rst_ni,
      .valid_i(decided_valid),
      .ready_o(round_ready),
      .data_i (round_d),
      .valid_o(round_valid),
      .ready_i,
      .data_o (round_q)
  );

  assign valid_o = round_valid;
  assign {tag_o, result_o} = {round_q.tag, round_q.result};
  assign flags_o = NoFlags != 0 ? '0 : round_q.flags;

endmodule
