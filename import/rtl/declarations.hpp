// What the source says of a variable, and Yosys's cells no longer do.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "import/rtl/tool_reading.hpp"

namespace axfp::frontend {

/// A module's variables are told apart only by name, so each doubt goes the harmless way.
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
  explicit Declarations(const RtlSnapshot& rtl);

  /// Of the wire or the memory `name`, by Yosys's place for it: "rtl/add.v:7.12".
  Declaration of(std::string_view name, std::string_view place) const;

 private:
  using Names = std::set<std::string_view>;

  struct Module {
    Names inputs;
    Names with_first_value;
    Names blocking;
    Names nonblocking;
    bool has_generate_loop = false;
  };

  struct Mention {
    const Token* token;
    std::size_t module;
    bool is_in_process;
  };

  void read_process(TokenSpan process, Module& module);
  const char* text_at(std::string_view place) const;

  ToolReading reading_;
  std::vector<Module> modules_{1};
  /// What an initial block names in another module.
  Names set_from_outside_;
  /// By where their text is. One in an include or a macro may be in several modules.
  std::multimap<const char*, Mention> mentions_;
  std::map<std::string, std::vector<std::string_view>, std::less<>> lines_;
};

}  // namespace axfp::frontend
