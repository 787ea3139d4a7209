// Gives a fixed-point value more or fewer fraction bits; its top bit stays on top.
// Narrowing ORs the dropped bits into the last one if Sticky is set, and truncates otherwise.
module axfp_resize #(
    parameter int InBits  = 8,
    parameter int OutBits = 8,
    parameter int Sticky  = 0
) (
    input  logic [ InBits-1:0] value_i,
    output logic [OutBits-1:0] value_o
);

  if (OutBits >= InBits) begin : g_widen
    assign value_o = OutBits'(value_i) << (OutBits - InBits);
  end else begin : g_narrow
    logic lost;
    assign lost = Sticky != 0 && value_i[InBits-OutBits-1:0] != '0;
    assign value_o = value_i[InBits-1-:OutBits] | OutBits'(lost);
  end

endmodule
