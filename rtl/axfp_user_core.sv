// The place for your own unsigned multiplier, with Core = CoreUser. --core-rtl replaces this file.
module axfp_user_core #(
    parameter int Bits = 8
) (
    input  logic [  Bits-1:0] x_i,
    input  logic [  Bits-1:0] y_i,
    output logic [2*Bits-1:0] product_o
);

  assign product_o = x_i * y_i;

endmodule
