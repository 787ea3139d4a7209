// What axfp_stage promises, as assertions. Yosys proves them (scripts/prove-stage), and a
// simulation checks them if AXFP_ASSERTIONS is defined.
//
// One item at a time is followed from input to output. A proof may pick any, so it covers them all.
`ifdef AXFP_ASSERTIONS
module axfp_stage_checks #(
    parameter int Width = 1,
    parameter int Depth = 1
) (
    input logic                   clk_i,
    input logic                   rst_ni,
    input logic                   accepted_i,
    input logic [      Width-1:0] data_in_i,
    input logic                   valid_i,     // at the stage's output, as the next two are
    input logic                   ready_i,
    input logic [      Width-1:0] data_out_i,
    input logic [      Depth-1:0] valid_q_i,
    input logic [Depth*Width-1:0] data_q_i
);

  localparam int CountBits = $clog2(Depth + 2);
  localparam logic [CountBits-1:0] Capacity = CountBits'(Depth);

  logic taken, pick;
  assign taken = valid_i && ready_i;

  // Of the items inside: how many, how many leave before the followed one, and how many clocks the
  // oldest has been on its way to the output.
  logic [CountBits-1:0] count, ahead, waited;
  logic following, stalled;
  logic [Width-1:0] followed, held;

  logic was_reset = 1'b0;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {count, ahead, waited, following, stalled} <= '0;
      was_reset <= 1'b1;
    end else begin
      count   <= count + CountBits'(accepted_i) - CountBits'(taken);
      waited  <= valid_i || count == '0 ? '0 : waited + 1'b1;
      stalled <= valid_i && !ready_i;
      if (!following) begin
        following <= accepted_i && pick;
        ahead <= count - CountBits'(taken);
      end else if (taken) begin
        following <= ahead != '0;
        ahead <= ahead - 1'b1;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (!following) followed <= data_in_i;
    if (!ready_i) held <= data_out_i;
  end

`ifdef FORMAL
  always_comb begin
`else
  always_ff @(posedge clk_i) begin
`endif
    if (was_reset) begin
      nothing_is_repeated_and_reset_empties : assert (!valid_i || count != '0);
      nothing_is_lost : assert (count <= Capacity && waited < Capacity);
      nothing_is_reordered_or_changed :
      assert (!(valid_i && following && ahead == '0) || data_out_i == followed);
      outputs_hold_while_stalled : assert (!stalled || valid_i && data_out_i == held);
    end
  end

`ifdef FORMAL
  assign pick = $anyseq;

  // Induction needs invariants that tie the registers to the counts. These are proved as well.
  logic [CountBits-1:0] later;
  always_comb begin
    later = '0;
    for (int k = Depth - 1; k >= 0; k--) begin
      if (was_reset && following && valid_q_i[k] && later == ahead) begin
        assert (data_q_i[k*Width+:Width] == followed);
      end
      later = later + CountBits'(valid_q_i[k]);
    end
    if (was_reset) begin
      assert (later == count && (!following || ahead < count));
      assert (waited == '0 || (valid_q_i >> waited) != '0);
    end
  end
`else
  logic unused_registers;
  assign unused_registers = ^{valid_q_i, data_q_i};
  assign pick = 1'b1;
`endif

endmodule
`endif
