// The options that name engines.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/engines/engine_list.hpp"
#include "support/option_syntax.hpp"

namespace axfp {

/// An engine as the user names it. Parsing one does not look for a GPU.
struct EngineChoice {
  /// Nothing for "netlist", which is another engine on another machine.
  std::optional<EngineKind> kind;

  static EngineChoice named(std::string_view text) {
    return {text == "netlist" ? std::nullopt : std::optional{parse_engine(text)}};
  }

  /// The engine that it is on this machine.
  EngineKind here() const { return kind ? *kind : netlist_engine(); }
  bool operator==(const EngineChoice&) const = default;
};

inline std::string_view to_string(EngineChoice choice) {
  return choice.kind ? to_string(*choice.kind) : "netlist";
}

using EngineName = ParsedBy<EngineChoice::named>;

/// For a command that runs one engine. Each command gives the help text.
struct EngineOption : Option<EngineName> {
  explicit EngineOption(const char* help) : Option{"engine", "ENGINE", help} {}

  std::optional<EngineKind> here() const {
    return *this ? std::optional{(*this)->here()} : std::nullopt;
  }
};

/// For verify and for a plan's job, which compare several.
struct EngineListOptions {
  Option<CommaSeparated<EngineName>> engines{
      "engines", "E,E...", "that 'axfp doctor' lists (default: model, rtl, and gpu or else cpu)"};
  Option<CommaSeparated<EngineName>> engine{"engine", "ENGINE", "the same as --engines"};

  /// Empty if none is named. Throws InputError if both options are given.
  std::vector<EngineChoice> chosen() const {
    at_most_one_of(engines, engine);
    return (engine ? engine : engines).value_or({});
  }

  bool operator==(const EngineListOptions&) const = default;
};

}  // namespace axfp
