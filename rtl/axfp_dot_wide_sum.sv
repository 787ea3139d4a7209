// The exact sum of several products, in a fixed-point number that spans all their exponents
// (Kulisch's accumulator). Its last bit is that of a product whose exponent is LowestExp.
module axfp_dot_wide_sum #(
    parameter int Terms       = 2,
    parameter int SigBits     = 16,
    parameter int LowestExp   = 2,
    parameter int HighestExp  = 510,
    parameter int WideExpBits = 12,
    parameter int SumBits     = SigBits + HighestExp - LowestExp + $clog2(Terms)
) (
    input  logic [            Terms-1:0] signs_i,
    input  logic [Terms*WideExpBits-1:0] exps_i,
    input  logic [    Terms*SigBits-1:0] sigs_i,
    output logic                         sign_o,
    output logic [          SumBits-1:0] magnitude_o
);

  localparam int Span = HighestExp - LowestExp;
  localparam int TermBits = SigBits + Span;
  localparam int OffsetBits = $clog2(Span + 1);

  // A product moves up within a block, and then to its block. Shifting the whole width at every
  // level would be the same logic, but much slower to simulate.
  localparam int FineBits = OffsetBits < 5 ? OffsetBits : 5;
  localparam int Block = 1 << FineBits;
  localparam int Blocks = Span / Block + 1;
  localparam int ShiftedBits = SigBits + Block - 1;

  logic [Terms*TermBits-1:0] terms;

  genvar k;
  for (k = 0; k < Terms; k++) begin : g_term
    logic [WideExpBits-1:0] offset;
    logic [ShiftedBits-1:0] shifted;
    logic [Blocks*Block+SigBits-1:0] placed;
    logic unused_bits;

    assign offset = exps_i[k*WideExpBits+:WideExpBits] - WideExpBits'(LowestExp);

    always_comb begin
      shifted = ShiftedBits'(sigs_i[k*SigBits+:SigBits]);
      for (int level = 0; level < FineBits; level++)
        shifted = offset[level] ? shifted << (1 << level) : shifted;
      placed = '0;
      for (int block = 0; block < Blocks; block++) begin
        placed[block*Block+:ShiftedBits] = placed[block*Block+:ShiftedBits]
            | shifted & {ShiftedBits{offset[OffsetBits-1:0] >> FineBits == OffsetBits'(block)}};
      end
    end

    assign terms[k*TermBits+:TermBits] = placed[TermBits-1:0];
    assign unused_bits = ^{offset, placed};
  end

  axfp_signed_sum #(
      .Count  (Terms),
      .Width  (TermBits),
      .SumBits(SumBits)
  ) u_sum (
      .signs_i,
      .magnitudes_i(terms),
      .sign_o,
      .magnitude_o
  );

endmodule
