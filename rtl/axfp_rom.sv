// A read-only table with no clock, filled from a $readmemh file.
module axfp_rom #(
    parameter int AddrBits = 2,
    parameter int WordBits = 2,
    // Untyped, because Yosys 0.23 has no string parameters.
    parameter     File     = "table.hex"
) (
    input  logic [AddrBits-1:0] addr_i,
    output logic [WordBits-1:0] word_o
);

  logic [WordBits-1:0] words[0:(1<<AddrBits)-1];
  initial $readmemh(File, words);
  assign word_o = words[addr_i];

endmodule
