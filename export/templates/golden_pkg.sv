// What @NAME@ gives for one operation, or one lane's. Compile @NAME@_golden.cpp with it,
// as C++20: for Verilator, add -CFLAGS -std=c++20.
package @NAME@_golden_pkg;

  // The inputs are as on the ports. A unit with one operand ignores b.
  import "DPI-C" function void @NAME@_golden(
@OPERANDS@    input  int              rm,
    input  int              ftz,
    output longint unsigned result,
    output int              flags
  );

endpackage
