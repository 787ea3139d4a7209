// The place for your own unsigned multiplier, with Core = CoreUser. --core-rtl replaces this file.
module axfp_user_core #(
    parameter int Bits = 8
) (
    input  logic [  Bits-1:0] x_i,
    input  logic [  Bits-1:0] y_i,
    output logic [2*Bits-1:0] product_o
);

  // An illegal parameter stops elaboration, with the broken rule as the name of a missing module.
  if (Bits < 2 || Bits > 53) begin : g_illegal_bits
    Bits_must_be_2_to_53 refused ();
  end else begin : g_product
    assign product_o = x_i * y_i;
  end

endmodule
