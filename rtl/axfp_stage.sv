// The boundary after one step of a pipeline: Depth registers with a valid/ready handshake.
//
// Depth 0 is a bundle of wires. A register takes new data whenever it is empty or is being
// emptied, so bubbles close up under back-pressure and a full pipeline loses no clock.
// Only the valid bits are reset.
module axfp_stage #(
    parameter int Width = 1,
    parameter int Depth = 1
) (
    input  logic             clk_i,
    input  logic             rst_ni,
    input  logic             valid_i,
    output logic             ready_o,
    input  logic [Width-1:0] data_i,
    output logic             valid_o,
    input  logic             ready_i,
    output logic [Width-1:0] data_o
);

  if (Depth == 0) begin : g_wires
    logic unused_clock;
    assign unused_clock = clk_i ^ rst_ni;
    assign valid_o = valid_i;
    assign ready_o = ready_i;
    assign data_o = data_i;

  end else begin : g_registers
    logic [Depth-1:0] valid_d, valid_q, advance;
    logic [Depth*Width-1:0] data_d, data_q;

    assign {valid_o, valid_d} = {valid_q, valid_i};
    assign {data_o, data_d} = {data_q, data_i};
    assign ready_o = advance[0];

    genvar k;
    for (k = 0; k < Depth; k++) begin : g_register
      assign advance[k] = ready_i || !(&valid_q[Depth-1:k]);

      always_ff @(posedge clk_i) begin
        if (advance[k] && valid_d[k]) data_q[k*Width+:Width] <= data_d[k*Width+:Width];
      end
    end

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) valid_q <= '0;
      else valid_q <= (advance & valid_d) | (~advance & valid_q);
    end

`ifdef AXFP_ASSERTIONS
    axfp_stage_checks #(
        .Width(Width),
        .Depth(Depth)
    ) u_checks (
        .clk_i,
        .rst_ni,
        .accepted_i(valid_i && ready_o),
        .data_in_i (data_i),
        .valid_i   (valid_o),
        .ready_i,
        .data_out_i(data_o),
        .valid_q_i (valid_q),
        .data_q_i  (data_q)
    );
`endif
  end

endmodule
