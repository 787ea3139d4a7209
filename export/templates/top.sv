// @DESIGN@
// datasheet.md describes the ports.
module @NAME@ #(
    parameter int TagBits = 1@TABLE_FILE@
) (
@PORTS@
);

@UNIT@

endmodule
