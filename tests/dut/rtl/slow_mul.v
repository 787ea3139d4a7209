// One operation at a time, in a number of clocks that depends on it. FAULT breaks the handshake.
module slow_mul #(parameter FAULT = 0) (
    input            clk,
    input            rst,
    input            in_valid,
    output           in_ready,
    input      [7:0] a,
    input      [7:0] b,
    output           out_valid,
    input            out_ready,
    output reg [7:0] result
);
  localparam HANGS = 1, DROPS = 2, CHANGES = 3, KEEPS_OVER_RESET = 4;
  reg busy = 0;
  reg [1:0] left;
  wire [7:0] z;
  small_mul u_mul (.x(a), .y(b), .z(z), .overflow());

  assign in_ready  = !busy;
  assign out_valid = busy && left == 0 && !(FAULT == HANGS && result == 8'h42);
  always @(posedge clk)
    if (rst) begin
      if (FAULT != KEEPS_OVER_RESET) busy <= 0;
    end else if (!busy) {busy, left, result} <= {in_valid, a[1:0], z};
    else if (left != 0) left <= left - 1;
    else if (out_valid && (out_ready || FAULT == DROPS)) busy <= 0;
    else if (FAULT == CHANGES) result <= ~result;
endmodule
