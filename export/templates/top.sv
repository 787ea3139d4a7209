// @DESIGN@
// datasheet.md describes the ports.
module @NAME@ #(
    parameter int TagBits = 1,
    parameter TableFile = "@ROM@"  // from the tool's working folder, if the core has a ROM
) (
@PORTS@
);

@UNIT@

endmodule
