#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "import/rtl/tokens.hpp"

namespace axfp::frontend {

struct Include {
  std::string name;
  /// The file that asks for it.
  const VerilogFile* from;
  /// The tokens after `include, or none if a macro's body holds the directive.
  TokenSpan argument;
};

/// Follows macros, conditions and includes as a tool will. It only serves to find files and
/// modules: the tools preprocess for themselves, and they report what is malformed.
class Preprocessor {
 public:
  /// Gives null for a file that is missing.
  using Opener = std::function<const VerilogFile*(const Include&)>;

  /// `predefined` are the tool's own macros.
  Preprocessor(const std::vector<std::string>& predefined, Opener open);

  /// Macros carry over from one file to the next. The tokens last as long as this object.
  /// With `pins_macros`, it is an InputError if a later file overrules one that this defines.
  Tokens expand(const VerilogFile& file, bool pins_macros = false);

  /// Makes a macro expand to nothing, however it is defined.
  void drop_calls_of(std::string macro) { dropped_ = std::move(macro); }

 private:
  struct Parameter {
    std::string_view name;
    TokenSpan fallback;
  };
  struct Macro {
    std::optional<std::vector<Parameter>> parameters;
    TokenSpan body;
  };
  struct Condition {
    bool is_active;
    bool is_settled;
  };

  void run(TokenSpan tokens, Tokens& out);
  void run_file(const VerilogFile& file, Tokens& out);
  // Each of these starts at its directive, and returns the index of what follows it.
  std::size_t condition(TokenSpan tokens, std::size_t at);
  std::size_t define(TokenSpan tokens, std::size_t at);
  std::size_t include(TokenSpan tokens, std::size_t at, Tokens& out);
  std::size_t call(TokenSpan tokens, std::size_t at, Tokens& out);
  std::size_t quote(TokenSpan tokens, std::size_t at, Tokens& out);

  bool is_defined(const Token& name) const;
  void append_pasting(Tokens& body, const Token& token);

  Opener open_;
  std::string dropped_;
  std::map<std::string, Macro> macros_;
  /// Each one's text.
  std::map<std::string, std::string> pinned_;
  bool is_pinning_ = false;
  std::vector<Condition> conditions_;
  const VerilogFile* file_ = nullptr;
  int depth_ = 0;
  std::size_t work_ = 0;
  /// What tokens and macros view, where no file holds it.
  std::deque<std::string> made_texts_;
  std::deque<Tokens> made_macros_;
};

}  // namespace axfp::frontend
