// What the source says of a variable, and Yosys's cells don't. slang/declarations.py finds it.
#pragma once

#include <map>
#include <string_view>

#include "import/rtl/snapshot.hpp"

namespace axfp::frontend {

// Yosys has no drive strengths, so slang/dialect.py replaces them with these two attributes.
/// Marks a net or a gate that pulls weakly to the attribute's value.
inline constexpr std::string_view pull_attribute = "axfp_pull";
/// Marks a supply0 or supply1 net, which may be an input too.
inline constexpr std::string_view supply_attribute = "axfp_supply";

/// No check reports a fault for the defaults. They hold for nets, and in RTL that axfp wrote.
struct Declaration {
  bool is_input = false;
  /// Whether its declaration or an initial block may give it a value.
  bool has_first_value = true;
  /// Whether it is assigned with = on a clock's edge.
  bool is_blocking = false;
  /// Whether it is declared inside a process.
  bool is_local = false;
  /// Whether its module has a generate loop, in which one always block is several processes.
  bool may_be_in_loop = false;
};

class Declarations {
 public:
  explicit Declarations(RtlSnapshot rtl);

  /// Of the wire or the memory `name`, by Yosys's place for it: "rtl/add.v:7.12".
  Declaration of(std::string_view name, std::string_view place) const;

 private:
  struct Variable {
    std::string_view name;
    std::string_view facts;
  };

  /// Keeps alive the text that the string views in variables_ point into.
  RtlSnapshot rtl_;
  /// By "add.v:7".
  std::multimap<std::string_view, Variable> variables_;
};

}  // namespace axfp::frontend
