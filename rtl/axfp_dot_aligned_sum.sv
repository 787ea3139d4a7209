// The sum of a tensor core: every term is cut to Align places below the highest place, and then
// they are added exactly. Exponents and places are in the products' bias.
module axfp_dot_aligned_sum #(
    parameter int Terms       = 16,
    parameter int Align       = 25,
    parameter int Floor       = 0,   // no higher than any place, if there is to be none
    parameter int Headroom    = 0,   // by how much a product's exponent can exceed its place
    parameter int SigBits     = 16,
    parameter int AddendBits  = 24,
    parameter int PlaceBits   = 9,
    parameter int WideExpBits = 11,
    parameter int SumBits     = Align + 2 + Headroom + $clog2(Terms + 1)
) (
    input  logic        [            Terms-1:0] signs_i,
    input  logic        [  Terms*PlaceBits-1:0] places_i,  // 0 for a zero
    input  logic        [Terms*WideExpBits-1:0] exps_i,
    input  logic        [    Terms*SigBits-1:0] sigs_i,    // each Q2.(SigBits - 2)
    input  logic                                c_sign_i,
    input  logic signed [      WideExpBits-1:0] c_exp_i,
    input  logic        [       AddendBits-1:0] c_sig_i,   // Q1.(AddendBits - 1)
    output logic                                sign_o,
    output logic        [      WideExpBits-1:0] exp_o,     // of the magnitude's top bit
    output logic        [          SumBits-1:0] magnitude_o,
    output logic                                lost_o
);

  localparam int TermBits = Align + 2 + Headroom;
  localparam logic signed [WideExpBits-1:0] FloorExp = WideExpBits'(Floor);

  // A tree of comparisons finds the products' highest place, which ends up in the low bits.
  logic [Terms*PlaceBits-1:0] winners;

  always_comb begin
    winners = places_i;
    for (int step = 1; step < Terms; step = 2 * step) begin
      for (int k = 0; k + step < Terms; k = k + 2 * step) begin
        if (winners[(k+step)*PlaceBits+:PlaceBits] > winners[k*PlaceBits+:PlaceBits])
          winners[k*PlaceBits+:PlaceBits] = winners[(k+step)*PlaceBits+:PlaceBits];
      end
    end
  end

  logic signed [WideExpBits-1:0] of_products, of_the_rest, highest;

  assign of_products = WideExpBits'(winners[PlaceBits-1:0]);
  assign of_the_rest = c_sig_i != '0 && c_exp_i > FloorExp ? c_exp_i : FloorExp;
  assign highest = of_products != '0 && of_products > of_the_rest ? of_products : of_the_rest;

  // The addend comes last.
  logic [(Terms+1)*TermBits-1:0] cut;
  logic [Terms:0] lost;

  genvar k;
  for (k = 0; k < Terms; k++) begin : g_term
    axfp_align #(
        .InBits      (SigBits),
        .OutBits     (TermBits),
        .DistanceBits(WideExpBits)
    ) u_align (
        .value_i   (sigs_i[k*SigBits+:SigBits]),
        .distance_i(highest + WideExpBits'(Headroom) - exps_i[k*WideExpBits+:WideExpBits]),
        .value_o   (cut[k*TermBits+:TermBits]),
        .lost_o    (lost[k])
    );
  end

  axfp_align #(
      .InBits      (AddendBits + 1 + Headroom),
      .OutBits     (TermBits),
      .DistanceBits(WideExpBits)
  ) u_align_addend (
      .value_i   ({{(1 + Headroom) {1'b0}}, c_sig_i}),
      .distance_i(highest - c_exp_i),
      .value_o   (cut[Terms*TermBits+:TermBits]),
      .lost_o    (lost[Terms])
  );

  axfp_signed_sum #(
      .Count  (Terms + 1),
      .Width  (TermBits),
      .SumBits(SumBits)
  ) u_sum (
      .signs_i     ({c_sign_i, signs_i}),
      .magnitudes_i(cut),
      .sign_o,
      .magnitude_o
  );

  assign exp_o  = highest + WideExpBits'(SumBits - 1 - Align);
  assign lost_o = |lost;

endmodule
