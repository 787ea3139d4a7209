// Adds numbers that are each a sign and a magnitude. The sign of a sum of zero is 0.
module axfp_signed_sum #(
    parameter int Count   = 2,
    parameter int Width   = 8,
    parameter int SumBits = Width + $clog2(Count)  // holds the sum's magnitude
) (
    input  logic [      Count-1:0] signs_i,
    input  logic [Count*Width-1:0] magnitudes_i,
    output logic                   sign_o,
    output logic [    SumBits-1:0] magnitude_o
);

  localparam int TotalBits = SumBits + 1;

  // Each number goes in with 2^Width added, which spares it a sign extension, and the total starts
  // that much lower. Synthesis makes the loop one tree of carry-save adders.
  localparam logic [TotalBits-1:0] Start = -(TotalBits'(Count) << Width);

  logic [TotalBits-1:0] total;
  logic [Width:0] raised;

  always_comb begin
    total = Start;
    for (int k = 0; k < Count; k++) begin
      raised = {1'b1, magnitudes_i[k*Width+:Width]} ^ {(Width + 1) {signs_i[k]}};
      total  = total + TotalBits'(raised) + TotalBits'(signs_i[k]);
    end
  end

  assign sign_o = total[SumBits];
  assign magnitude_o = (total[SumBits-1:0] ^ {SumBits{sign_o}}) + SumBits'(sign_o);

endmodule
