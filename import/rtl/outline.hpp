#pragma once

#include <set>
#include <string>
#include <vector>

#include "import/rtl/tokens.hpp"

namespace axfp::frontend {

/// A module, an interface, a primitive or a package.
struct Definition {
  std::string name;
  bool is_module = false;
  /// "FILE:LINE".
  std::string place;
  /// The file that holds its name, which may be an included one.
  const VerilogFile* file = nullptr;
  /// Of its tokens, so that layout and comments don't count.
  std::string hash;
  bool has_outputs = false;
  /// Whether an output seems to have several bits.
  bool has_wide_output = false;
  std::set<std::string> instantiated;
};

/// What preprocessed Verilog defines and needs. A need may be a false one, such as a class before
/// "::", which is harmless since nothing then defines it.
struct Outline {
  std::vector<Definition> definitions;
  std::set<std::string> modules_used;
  std::set<std::string> packages_used;
};

Outline outline_of(TokenSpan tokens);

}  // namespace axfp::frontend
