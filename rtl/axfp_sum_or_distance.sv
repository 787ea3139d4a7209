// x + y, which must fit, or |x - y|. below_o is set if it subtracts and x is at most y.
//
// x + ~y is x - y - 1. If that carries out it lacks a one, which comes back in at the bottom; else
// its complement is y - x. One tree of carries (Brent and Kung's) serves both cases. It is written
// out because an adder followed by a negation came out of synthesis five times as deep.
module axfp_sum_or_distance #(
    parameter int Width = 8
) (
    input  logic [Width-1:0] x_i,
    input  logic [Width-1:0] y_i,
    input  logic             subtract_i,
    output logic [Width-1:0] value_o,
    output logic             below_o
);

  localparam int Levels = $clog2(Width);

  // For each level, the top bit of every group of 2 << level bits.
  logic [Levels*Width-1:0] group_tops;

  genvar k;
  for (k = 0; k < Levels; k++) begin : g_level
    localparam int Size = 2 << k;
    assign group_tops[k*Width+:Width] = Width'({(Width / Size + 1) {1'b1, {(Size - 1) {1'b0}}}});
  end

  // In the end a bit tells whether all the bits up to it make a carry, and whether they pass one on.
  logic [Width-1:0] y, makes, passes, joins;

  assign y = y_i ^ {Width{subtract_i}};

  always_comb begin
    makes  = x_i & y;
    passes = x_i ^ y;
    for (int level = 0; level < Levels; level++) begin
      joins  = group_tops[level*Width+:Width];
      makes  = makes | joins & passes & makes << (1 << level);
      passes = passes & (~joins | passes << (1 << level));
    end
    for (int level = Levels - 1; level >= 0; level--) begin
      joins  = group_tops[level*Width+:Width] << (1 << level);
      makes  = makes | joins & passes & makes << (1 << level);
      passes = passes & (~joins | passes << (1 << level));
    end
  end

  logic carry_in, unused_top;
  logic [Width-1:0] carries;

  assign carry_in = subtract_i && makes[Width-1];
  assign below_o = subtract_i && !makes[Width-1];
  assign {unused_top, carries} = {makes | passes & {Width{carry_in}}, carry_in};
  assign value_o = x_i ^ y ^ carries ^ {Width{below_o}};

endmodule
