// Runs the vectors through @NAME@ under bubbles and stalls, and prints PASS or stops with an error.
// Idle inputs are X, so a four-state simulator also shows that no X reaches a valid output.
module @NAME@_tb;

  parameter VectorFile = "tb/@NAME@_vectors.hex";

  localparam int Count = @COUNT@;
  localparam int Lanes = @LANES@;
  localparam int InBits = @IN_BITS@;  // of the widest operand port
  localparam int OutBits = Lanes * @OUT_WIDTH@;
  localparam int WordBits = (InBits > OutBits ? InBits : OutBits) + Lanes * 5;
  // A vector's words are the mode, @OPERANDS@, the result and the flags.
  localparam int Words = @PORT_COUNT@ + 3;
  localparam int Mode = 0, Result = Words - 2, Flags = Words - 1;

  logic [WordBits-1:0] words[0:Words*Count-1];

  logic clk_i, rst_ni, valid_i, ready_o, ftz_i, valid_o, ready_i;
@DECLARATIONS@  logic [2:0] rm_i;
  logic [15:0] tag_i, tag_o;
  logic [OutBits-1:0] result_o;
  logic [Lanes*5-1:0] flags_o;

  @NAME@ #(.TagBits(16)) u_dut (.*);

  int sent, taken, clocks;
  logic waiting, stalled;
  logic [31:0] noise;

  task automatic drive;
    noise   = noise * 32'd1664525 + 32'd1013904223;
    valid_i = waiting || sent < Count && noise[31:30] != 0;
    // The first result is not taken until it is shown, since valid_o must not wait for ready_i.
    ready_i = noise[29:28] != 0 && (taken > 0 || stalled);
    {@OPERANDS@, rm_i, ftz_i, tag_i} = 'x;
    if (valid_i) begin
@LOADS@      rm_i  = {words[Words*sent+Mode][3], words[Words*sent+Mode][1:0]};
      ftz_i = words[Words*sent+Mode][2];
      tag_i = sent[15:0];
    end
  endtask

  task automatic check;
    if (^{valid_o, ready_o} === 1'bx) $fatal(1, "FAIL: the handshake is X in clock %0d", clocks);
    if (stalled && !valid_o) $fatal(1, "FAIL: result %0d is gone before it was taken", taken);
    if (valid_o && taken == Count) $fatal(1, "FAIL: there is a result for no operation");
    if (valid_o && (^{result_o, flags_o} === 1'bx || tag_o !== taken[15:0]
                    || result_o !== words[Words*taken+Result][OutBits-1:0]
                    || flags_o !== words[Words*taken+Flags][Lanes*5-1:0])) begin
      $fatal(1, "FAIL: vector %0d gives %h, flags %h, tag %0d", taken, result_o, flags_o, tag_o);
    end
    if (valid_i && ready_o) sent = sent + 1;
    if (valid_o && ready_i) taken = taken + 1;
    waiting = valid_i && !ready_o;
    stalled = valid_o && !ready_i;
  endtask

  initial begin
    words[Words*Count-1] = '1;
    $readmemh(VectorFile, words);
    if (&words[Words*Count-1]) $fatal(1, "FAIL: the vectors are missing or cut short");
    {clk_i, valid_i, ready_i, waiting, stalled, sent, taken, noise} = '0;
    rst_ni = 1'b1;
    #1 rst_ni = 1'b0;
    #1 rst_ni = 1'b1;
    // The last clocks are idle.
    for (clocks = 0; clocks < 4 * Count; clocks++) begin
      drive;
      #4 check;
      #1 clk_i = 1'b1;
      #5 clk_i = 1'b0;
    end
    if (taken < Count) $fatal(1, "FAIL: only %0d results came", taken);
    $display("PASS: %0d vectors", taken);
    $finish;
  end

endmodule
