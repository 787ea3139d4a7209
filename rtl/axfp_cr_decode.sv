// Reads cr's operand as a fixed-point number, chooses its path, and looks it up among the exceptions.
module axfp_cr_decode #(
    parameter int ExpBits    = 8,
    parameter int FracBits   = 23,
    parameter int FiniteOnly = 0,
    parameter int Point      = 47
) (
    input  logic [ExpBits+FracBits-1:0] magnitude_i,
    input  logic                        ftz_i,
    output logic [                 2:0] path_o,
    output logic                        exception_o,
    output logic [           Point+6:0] x_o           // Q7.Point
);

  localparam int Bias = axfp_pkg::bias(ExpBits);
  // From x = 2^IntBits on, the result overflows.
  localparam int IntBits = axfp_pkg::max(2, ExpBits - 1);
  localparam int TopField = Bias + IntBits - 1;

  logic zero, infinite, nan, signalling;
  logic [9:0] unused_exp;
  logic [FracBits-1:0] unused_fraction;

  axfp_unpack #(.ExpBits(ExpBits), .FracBits(FracBits), .FiniteOnly(FiniteOnly)) u_classify (
      .value_i     ({1'b0, magnitude_i}),
      .ftz_i,
      .zero_o      (zero),
      .inf_o       (infinite),
      .nan_o       (nan),
      .signalling_o(signalling),
      .exp_o       (unused_exp),
      .fraction_o  (unused_fraction)
  );

  // A subnormal needs no normalising on its way to fixed point.
  logic [ExpBits-1:0] field;
  logic [9:0] places;
  logic [IntBits+Point-1:0] x;
  assign field  = magnitude_i[FracBits+:ExpBits];
  assign places = 10'(TopField) - 10'(field) - 10'(field == '0);

  axfp_shift_sticky #(.Width(IntBits + Point), .CountBits(6)) u_align (
      .value_i({field != '0, magnitude_i[FracBits-1:0], {(IntBits + Point - FracBits - 1) {1'b0}}}),
      .count_i(places[9:6] != '0 ? 6'd63 : places[5:0]),
      .value_o(x)
  );

  assign x_o = (Point + 7)'(x);
  assign path_o = signalling ? axfp_cosh_pkg::PathSignalling
                : nan ? axfp_cosh_pkg::PathNan
                : infinite ? axfp_cosh_pkg::PathInf
                : zero ? axfp_cosh_pkg::PathOne
                : places[9] ? axfp_cosh_pkg::PathHuge
                : axfp_cosh_pkg::PathLow;

  // The table has fp32 patterns. One that this format can't hold matches no operand on the low
  // path.
  localparam int First = axfp_cosh_cr_pkg::first_exception(FracBits);
  localparam int End = axfp_cosh_cr_pkg::first_exception(FracBits + 1);

  logic [End-First:0] matching;
  assign matching[End-First] = 1'b0;
  assign exception_o = matching != '0;

  genvar k;
  for (k = First; k < End; k++) begin : g_exception
    localparam int Single = axfp_cosh_cr_pkg::exception(k);
    localparam int Field = (Single >> 23) - 127 + Bias;
    localparam int Significand = (Single & 'h7FFFFF) | 'h800000;
    localparam int Dropped = 23 - FracBits + axfp_pkg::max(1 - Field, 0);
    localparam int Pattern = (axfp_pkg::max(Field - 1, 0) << FracBits) + (Significand >> Dropped);
    localparam logic Exists = Field <= TopField && (Significand >> Dropped << Dropped) == Significand;
    assign matching[k-First] = Exists && magnitude_i == Pattern[ExpBits+FracBits-1:0];
  end

endmodule
