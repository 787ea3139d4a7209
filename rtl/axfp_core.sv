// The core: maps two fractions of Mant bits to P, a stand-in for (1 + i)(1 + j).
//
// P = sig_o * 2^scale_o, with sig_o in [1, 4), unless zero_o is set. The cores that add
// logarithms, and the normalised ones, give sig_o below 2, which lets synthesis prune what follows.
//
// MostLeadingZeros, unless it is -1, promises that a product table or a user's core never gives a P
// below 2^-MostLeadingZeros. Only the normaliser that such products need is built: none for 0.
//
// With ProductGiven, a core that multiplies takes the exact product from product_i, with any forced
// bits counted in. Its unit can then choose how that is built, and put a register inside it.
module axfp_core #(
    parameter  int Core             = axfp_pkg::CoreExact,
    parameter  int Mant             = 23,
    parameter      TableFile        = "table.hex",
    parameter  int ScaleBits        = 8,  // holds the lowest scale, and 2, signed
    parameter  int MostLeadingZeros = -1,
    parameter  int ProductGiven     = 0,
    localparam int ProductBits      = 2 * Mant + 2,
    localparam int SigBits          = 2 * Mant + 3
) (
    input  logic        [       Mant-1:0] i_i,
    input  logic        [       Mant-1:0] j_i,
    /* verilator lint_off UNUSEDSIGNAL */
    input  logic        [ProductBits-1:0] product_i,  // Q2.(2 Mant)
    /* verilator lint_on UNUSEDSIGNAL */
    output logic                          zero_o,
    output logic signed [  ScaleBits-1:0] scale_o,
    output logic        [    SigBits-1:0] sig_o       // Q2.(2 Mant + 1)
);

  localparam logic IsForced = axfp_pkg::forces_last_bit(Core);
  localparam logic [Mant-1:0] ForcedBit = Mant'(IsForced);

  logic [Mant-1:0] i, j;
  assign i = i_i | ForcedBit;
  assign j = j_i | ForcedBit;

  if (Core == axfp_pkg::CoreExact || Core == axfp_pkg::CoreDrum) begin : g_product
    logic [ProductBits-1:0] product;
    assign product = ProductGiven != 0 ? product_i : {1'b1, i} * {1'b1, j};
    assign zero_o = 1'b0;
    assign scale_o = '0;
    assign sig_o = {product, 1'b0};

  end else if (Core == axfp_pkg::CoreProductTable || Core == axfp_pkg::CoreUser) begin : g_integer
    logic [ProductBits-1:0] product;

    if (Core == axfp_pkg::CoreUser) begin : g_user
      axfp_user_core #(
          .Bits(Mant + 1)
      ) u_user_core (
          .x_i      ({1'b1, i}),
          .y_i      ({1'b1, j}),
          .product_o(product)
      );
    end else begin : g_table
      axfp_rom #(
          .AddrBits(2 * Mant),
          .WordBits(ProductBits),
          .File    (TableFile)
      ) u_rom (
          .addr_i({i, j}),
          .word_o(product)
      );
    end

    if (MostLeadingZeros == 0) begin : g_in_range
      assign zero_o = 1'b0;
      assign scale_o = '0;
      assign sig_o = {product, 1'b0};

    end else begin : g_normalised
      // With no bound, an approximate integer multiplier may give anything, down to zero.
      localparam int MostPlaces = MostLeadingZeros < 0 ? ProductBits - 1 : MostLeadingZeros + 1;
      localparam int PlaceBits = $clog2(MostPlaces + 1);
      logic [ProductBits-1:0] normalised;
      logic [PlaceBits-1:0] places;

      axfp_normalise #(
          .Width    (ProductBits),
          .CountBits(PlaceBits)
      ) u_normalise (
          .value_i(product),
          .value_o(normalised),
          .count_o(places)
      );

      assign zero_o = MostLeadingZeros < 0 && product == '0;
      assign scale_o = ScaleBits'(1) - ScaleBits'(places);
      assign sig_o = {1'b0, normalised};
    end

  end else begin : g_logarithm
    // P = 2^log[Mant+1:Mant] * (1 + log[Mant-1:0]): a piecewise-linear logarithm of P.
    logic [Mant+1:0] log;

    if (Core == axfp_pkg::CoreAcc) begin : g_acc
      logic [ProductBits-1:0] product;
      logic unused_low_bits;
      assign product = ProductGiven != 0 ? product_i : {1'b1, i} * {1'b1, j};
      assign log = product[2*Mant+1] ? {2'd1, product[2*Mant-:Mant]}
                                     : {2'd0, product[2*Mant-1-:Mant]};
      assign unused_low_bits = ^product[Mant-1:0];

    end else if (Core == axfp_pkg::CoreMitchell) begin : g_mitchell
      assign log = {2'b0, i} + {2'b0, j};

    end else if (Core == axfp_pkg::CoreMbm) begin : g_mbm
      // 5/64 cancels Mitchell's mean error; above 2 it weighs half as much.
      localparam logic [Mant+1:0] Correction = (Mant + 2)'((64'd5 << Mant) >> 6);
      logic [Mant+1:0] sum, corrected;
      assign sum = {2'b0, i} + {2'b0, j};
      assign corrected = sum + (sum[Mant] ? Correction >> 1 : Correction);
      // Where the correction alone carries, the significand is halved rather than reread.
      assign log = corrected[Mant+1] ? sum
                 : corrected[Mant] && !sum[Mant] ? {2'd1, corrected[Mant-1:0] >> 1}
                 : corrected;

    end else if (Core == axfp_pkg::CoreLmul) begin : g_lmul
      localparam int OffsetPlace = Mant <= 3 ? Mant : Mant == 4 ? 3 : 4;
      assign log = {2'b0, i} + {2'b0, j} + ((Mant + 2)'(1) << (Mant - OffsetPlace));

    end else if (Core == axfp_pkg::CoreCarryTable) begin : g_carry_table
      logic [Mant:0] word;
      axfp_rom #(
          .AddrBits(2 * Mant),
          .WordBits(Mant + 1),
          .File    (TableFile)
      ) u_rom (
          .addr_i({i, j}),
          .word_o(word)
      );
      assign log = {1'b0, word};
    end

    assign zero_o = 1'b0;
    assign scale_o = ScaleBits'(log[Mant+1:Mant]);
    assign sig_o = {2'b01, log[Mant-1:0], {(Mant + 1) {1'b0}}};
  end

endmodule
