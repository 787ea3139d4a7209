// Turns the fp_control word of Intel's SYCL extension into a unit's mode ports.
module axfp_fp_control #(
    parameter int Width    = 32,    // of the unit's operands, in bits
    parameter int OutWidth = Width  // of its results
) (
    input  logic [7:0] word_i,
    output logic [2:0] rm_o,
    output logic       ftz_o,
    output logic       illegal_o  // then rm_o and ftz_o mean nothing
);

  // An illegal parameter stops elaboration, with the broken rule as the name of a missing module.
  if (Width < 4 || Width > 64) begin : g_illegal_width
    Width_must_be_4_to_64 refused ();
  end else if (OutWidth < 4 || OutWidth > 64) begin : g_illegal_out_width
    OutWidth_must_be_4_to_64 refused ();
  end

  // The allow bit of a half, a float or a double.
  function automatic int allow_bit(int width);
    allow_bit = width <= 16 ? 7 : width <= 32 ? 6 : 5;
  endfunction

  localparam int Allow = allow_bit(Width);
  localparam int OutAllow = allow_bit(OutWidth);

  logic nearest, up, down, zero, flush, two_directions;
  assign {flush, zero, down, up, nearest} = word_i[4:0];
  assign two_directions = nearest && up || down && zero || (nearest || up) && (down || zero);

  assign rm_o = {1'b0, up || down, up || zero};
  assign ftz_o = !word_i[Allow];
  assign illegal_o = two_directions || flush && |word_i[7:5] || word_i[Allow] != word_i[OutAllow];

endmodule
