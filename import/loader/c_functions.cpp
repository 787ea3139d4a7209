#include "import/loader/c_functions.hpp"

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <boost/core/demangle.hpp>
#include <set>

#include "import/loader/debug_info.hpp"
#include "sim/verilator/toolchain.hpp"
#include "support/error.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

std::vector<std::string> objdump_lines(const char* option, const std::filesystem::path& object) {
  const auto objdump = find_program("objdump");
  if (!objdump) throw ToolError{"objdump is not in PATH (Debian and Ubuntu: apt install binutils)"};
  return split(run_tool(*objdump, {option, object.filename()}, object.parent_path()), '\n');
}

/// "ns::f" from a function's symbol, or from its section, which is .text.SYMBOL.
std::string function_of(std::string symbol) {
  symbol.erase(0, symbol.rfind('.') + 1);
  if (!symbol.starts_with("_Z")) return symbol;
  std::string name =
      boost::erase_all_copy(boost::core::demangle(symbol.c_str()), "(anonymous namespace)::");
  name = name.substr(0, name.find_first_of("<(["));
  // A template's result type comes first.
  return name.substr(name.rfind(' ') + 1);
}

/// Each function has a section of its own, so its relocations name all that it uses.
std::set<std::string> used_by_others(const std::filesystem::path& object) {
  std::set<std::string> used;
  std::string user;
  for (const std::string& line : objdump_lines("--reloc", object)) {
    if (line.starts_with("RELOCATION RECORDS FOR [")) {
      const std::size_t start = line.find("[.text.");
      user = start == std::string::npos ? ""
                                        : function_of(line.substr(start, line.rfind(']') - start));
    } else if (!user.empty() && !is_main(user)) {
      // "OFFSET TYPE SYMBOL+ADDEND"
      const std::string target = line.substr(line.rfind(' ') + 1);
      const std::string name = function_of(target.substr(0, target.find_first_of("+-")));
      if (name != user) used.insert(name);
    }
  }
  return used;
}

/// Past typedefs and qualifiers. Null for void.
const DebugEntry* plain_type_of(const DebugEntry& entry) {
  static const std::set<std::string> aliases{"typedef", "const_type", "volatile_type",
                                             "restrict_type", "atomic_type"};
  const DebugEntry* type = entry.type();
  return type != nullptr && aliases.contains(type->tag) ? plain_type_of(*type) : type;
}

int bits_of(const DebugEntry& type) {
  return 8 * static_cast<int>(parse_number(type.text("byte_size")).value_or(0));
}

bool is_integer(const DebugEntry& type) {
  return type.tag == "base_type" && type.text("encoding").find("float") == std::string::npos;
}

CParameter parameter_of(const DebugEntry& entry, bool is_in_template) {
  const DebugEntry* type = plain_type_of(entry);
  if (type == nullptr) return {entry.text("name")};
  return {entry.text("name"), type->tag == "pointer_type" || type->tag.ends_with("reference_type"),
          !is_in_template && is_integer(*type) ? bits_of(*type) : 0};
}

/// Nothing if it lies in a function, where no name reaches it.
std::optional<std::string> scope_of(const DebugEntry& entry) {
  std::string scope;
  for (const DebugEntry* outer = entry.declaration().parent; outer != nullptr;
       outer = outer->parent) {
    if (outer->tag == "subprogram") return std::nullopt;
    if (outer->tag != "compile_unit" && !outer->text("name").empty())
      scope.insert(0, outer->text("name") + "::");
  }
  return scope;
}

}  // namespace

std::vector<CFunction> functions_in_object(const std::filesystem::path& object) {
  const std::set<std::string> used = used_by_others(object);
  std::vector<CFunction> functions;
  const DebugInfo info = read_debug_info(objdump_lines("--dwarf=info", object));
  for (const auto& [offset, entry] : info) {
    const bool has_code =
        entry.attributes.contains("low_pc") || entry.attributes.contains("ranges");
    if (entry.tag != "subprogram" || !has_code || !entry.text("artificial").empty()) continue;
    const std::string name = entry.text("name");
    const std::optional<std::string> scope = scope_of(entry);
    const bool is_operator =
        name.starts_with("operator") && name.find_first_of("+-*/%^&|<>=!,([ ") == 8;
    if (!scope || is_operator) continue;

    CFunction function{*scope, name.substr(0, name.find('<'))};
    function.line = parse_number(entry.text("decl_line")).value_or(0);
    const DebugEntry* result = plain_type_of(entry);
    function.returns_value = result != nullptr;
    if (result != nullptr && is_integer(*result)) function.result_bits = bits_of(*result);
    function.returns_more =
        result != nullptr &&
        (bits_of(*result) > 64 || (result->tag == "base_type" && !is_integer(*result)));
    function.is_template = function.name != name;
    // The symbol of an extern "C" function has no scope.
    function.is_helper = used.contains(function.full_name()) || used.contains(function.name);
    for (const DebugEntry* child : entry.children) {
      if (child->tag == "formal_parameter")
        function.parameters.push_back(parameter_of(*child, function.is_template));
    }
    const auto is_same_template = [&](const CFunction& other) {
      return other.is_template && other.line == function.line && other.name == function.name;
    };
    if (std::none_of(functions.begin(), functions.end(), is_same_template))
      functions.push_back(function);
  }
  std::sort(functions.begin(), functions.end(), [](const CFunction& x, const CFunction& y) {
    return std::tie(x.line, x.name) < std::tie(y.line, y.name);
  });
  return functions;
}

}  // namespace axfp
