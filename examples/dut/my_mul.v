// A bf16 multiplier in two stages, which rounds to nearest and flushes subnormals.
// It has a bug, which docs/tutorial-verify.md finds.
module my_mul (
    input             clk,
    input      [15:0] x,
    input      [15:0] y,
    output reg [15:0] z
);
  wire x_zero = x[14:7] == 0, x_top = &x[14:7];
  wire y_zero = y[14:7] == 0, y_top = &y[14:7];

  reg sign, is_zero, is_infinite, is_nan;
  reg [15:0] product;
  reg signed [9:0] exponent;
  always @(posedge clk) begin
    sign <= x[15] ^ y[15];
    is_zero <= x_zero || y_zero;
    is_infinite <= x_top || y_top;
    is_nan <= x_top && (|x[6:0] || y_zero) || y_top && (|y[6:0] || x_zero);
    product <= {1'b1, x[6:0]} * {1'b1, y[6:0]};
    exponent <= {2'b0, x[14:7]} + {2'b0, y[14:7]} - 10'd127;
  end

  wire [14:0] fraction = product[15] ? product[14:0] : {product[13:0], 1'b0};
  wire guard = fraction[7];
  wire sticky = |fraction[6:1];
  wire [7:0] rounded = {1'b0, fraction[14:8]} + {7'b0, guard && (sticky || fraction[8])};
  wire signed [9:0] scaled = exponent + {9'b0, product[15]} + {9'b0, rounded[7]};

  always @(posedge clk)
    if (is_nan) z <= 16'h7FFF;
    else if (is_infinite || !is_zero && scaled >= 255) z <= {sign, 15'h7F80};
    else if (is_zero || scaled <= 0) z <= {sign, 15'b0};
    else z <= {sign, scaled[7:0], rounded[6:0]};
endmodule
