// The exact product of two significands, 1.i and 1.j, up to its last addition, so that a register
// can come before that. The product is sum_o + carry_o, modulo 2^ProductBits.
module axfp_exact_product #(
    parameter  int Mant        = 23,
    localparam int ProductBits = 2 * Mant + 2
) (
    input  logic [       Mant-1:0] i_i,
    input  logic [       Mant-1:0] j_i,
    output logic [ProductBits-1:0] sum_o,   // Q2.(2 Mant), as carry_o is
    output logic [ProductBits-1:0] carry_o
);

  localparam int Bits = Mant + 1;
  localparam logic IsBooth = Mant >= axfp_pkg::LeastBoothMant;
  localparam int Rows = IsBooth ? Bits / 2 + 1 : Bits;

  // The tree is a queue of words that starts with the rows. Each adder takes three from its front
  // and puts two at its end, until two are left. Each word is a separate signal, since a simulator
  // is slow to cut it from one long vector.
  localparam int Adders = Rows - 2;
  localparam int Words = Rows + 2 * Adders;

  logic [Bits-1:0] x, y;
  assign x = {1'b1, i_i};
  assign y = {1'b1, j_i};

  genvar k;
  for (k = 0; k < Words; k++) begin : g_queue
    logic [ProductBits-1:0] word;
  end

  for (k = 0; k < Rows; k++) begin : g_row
    if (IsBooth) begin : g_booth
      axfp_booth_row #(
          .Bits(Bits),
          .Row (k)
      ) u_row (
          .x_i  (x),
          .y_i  (3'({y, 1'b0} >> 2 * k)),
          .row_o(g_queue[k].word)
      );
    end else begin : g_binary
      assign g_queue[k].word = {Bits'(0), {Bits{y[k]}} & x} << k;
    end
  end

  for (k = 0; k < Adders; k++) begin : g_adder
    axfp_carry_save #(
        .Width(ProductBits)
    ) u_adder (
        .a_i    (g_queue[3*k].word),
        .b_i    (g_queue[3*k+1].word),
        .c_i    (g_queue[3*k+2].word),
        .sum_o  (g_queue[Rows+2*k].word),
        .carry_o(g_queue[Rows+2*k+1].word)
    );
  end

  assign sum_o   = g_queue[Words-2].word;
  assign carry_o = g_queue[Words-1].word;

endmodule
