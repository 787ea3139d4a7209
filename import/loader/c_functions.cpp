#include "import/loader/c_functions.hpp"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <gelf.h>

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <boost/core/demangle.hpp>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <tuple>

#include "support/error.hpp"

namespace axfp {
namespace {

/// An object file. DWARF in one is of no use until its relocations are applied, which libdwfl does.
class ObjectFile {
 public:
  explicit ObjectFile(const std::filesystem::path& path) {
    Dwfl_Module* module = dwfl_report_offline(session_.get(), "", path.c_str(), -1);
    dwfl_report_end(session_.get(), nullptr, nullptr);
    Dwarf_Addr bias = 0;
    dwarf_ = dwfl_module_getdwarf(module, &bias);
    if (dwarf_ == nullptr)
      throw ToolError{"cannot read the compiler's output: {}", dwfl_errmsg(-1)};
  }

  Dwarf* dwarf() const { return dwarf_; }
  Elf* elf() const { return dwarf_getelf(dwarf_); }

 private:
  /// The debug information is in the file itself, so it is never looked for elsewhere.
  static constexpr Dwfl_Callbacks callbacks{.find_debuginfo = [](auto...) { return -1; },
                                            .section_address = dwfl_offline_section_address};

  std::unique_ptr<Dwfl, decltype(&dwfl_end)> session_{dwfl_begin(&callbacks), dwfl_end};
  Dwarf* dwarf_ = nullptr;
};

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

GElf_Shdr section_header(Elf* elf, std::size_t number) {
  GElf_Shdr header{};
  gelf_getshdr(elf_getscn(elf, number), &header);
  return header;
}

std::string section_name(Elf* elf, std::size_t number) {
  std::size_t names = 0;
  elf_getshdrstrndx(elf, &names);
  const char* name = elf_strptr(elf, names, section_header(elf, number).sh_name);
  return name != nullptr ? name : "";
}

/// A static function is referred to by its section.
std::string symbol_name(Elf* elf, std::size_t table, std::size_t number) {
  GElf_Sym symbol{};
  gelf_getsym(elf_getdata(elf_getscn(elf, table), nullptr), static_cast<int>(number), &symbol);
  if (GELF_ST_TYPE(symbol.st_info) == STT_SECTION) return section_name(elf, symbol.st_shndx);
  return elf_strptr(elf, section_header(elf, table).sh_link, symbol.st_name);
}

/// Each function has a section of its own, so that section's relocations name all that it uses.
std::set<std::string> used_by_others(Elf* elf) {
  std::set<std::string> used;
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section)) != nullptr;) {
    const GElf_Shdr header = section_header(elf, elf_ndxscn(section));
    if (header.sh_type != SHT_RELA) continue;
    const std::string code = section_name(elf, header.sh_info);
    const std::string user = function_of(code);
    if (!code.starts_with(".text.") || is_main(user)) continue;
    Elf_Data* relocations = elf_getdata(section, nullptr);
    GElf_Rela relocation{};
    for (int k = 0; gelf_getrela(relocations, k, &relocation) != nullptr; ++k) {
      const std::string name =
          function_of(symbol_name(elf, header.sh_link, GELF_R_SYM(relocation.r_info)));
      if (name != user) used.insert(name);
    }
  }
  return used;
}

// A DIE is an entry of DWARF's tree. What a definition's DIE leaves out is in that of its
// declaration, where libdw's "integrate" functions look too.

std::string name_of(Dwarf_Die die) {
  const char* name = dwarf_diename(&die);
  return name != nullptr ? name : "";
}

/// 0 if it has no such attribute.
std::uint64_t number_of(Dwarf_Die die, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  return dwarf_formudata(dwarf_attr_integrate(&die, name, &attribute), &number) == 0 ? number : 0;
}

std::vector<Dwarf_Die> children_of(Dwarf_Die die) {
  std::vector<Dwarf_Die> children;
  for (int status = dwarf_child(&die, &die); status == 0; status = dwarf_siblingof(&die, &die))
    children.push_back(die);
  return children;
}

/// The type of a parameter or of a function's result, past typedefs and qualifiers.
struct PlainType {
  explicit PlainType(Dwarf_Die die) {
    Dwarf_Attribute attribute;
    if (dwarf_formref_die(dwarf_attr_integrate(&die, DW_AT_type, &attribute), &die) == nullptr ||
        dwarf_peel_type(&die, &die) != 0)
      return;
    tag = dwarf_tag(&die);
    bits = 8 * static_cast<int>(number_of(die, DW_AT_byte_size));
    const std::uint64_t encoding = number_of(die, DW_AT_encoding);
    is_real = encoding == DW_ATE_float || encoding == DW_ATE_complex_float ||
              encoding == DW_ATE_decimal_float;
  }

  bool is_void() const { return tag == 0; }
  bool is_address() const {
    return tag == DW_TAG_pointer_type || tag == DW_TAG_reference_type ||
           tag == DW_TAG_rvalue_reference_type;
  }
  /// 0 if it is no integer.
  int integer_bits() const { return tag == DW_TAG_base_type && !is_real ? bits : 0; }

  int tag = 0;
  int bits = 0;
  bool is_real = false;
};

/// The functions that have code, and the scope that each is declared in.
class FunctionIndex {
 public:
  explicit FunctionIndex(Dwarf* dwarf) {
    Dwarf_CU* unit = nullptr;
    Dwarf_Die root;
    while (dwarf_get_units(dwarf, unit, &unit, nullptr, nullptr, &root, nullptr) == 0)
      add_members(root, "");
  }

  std::vector<Dwarf_Die> with_code;

  /// "ns::type::". Nothing if it is declared inside a function, where no name reaches it.
  std::optional<std::string> scope_of(Dwarf_Die die) const {
    for (const unsigned link : {DW_AT_abstract_origin, DW_AT_specification}) {
      Dwarf_Attribute attribute;
      if (dwarf_formref_die(dwarf_attr(&die, link, &attribute), &die) != nullptr)
        return scope_of(die);
    }
    const auto found = scopes_.find(dwarf_dieoffset(&die));
    return found != scopes_.end() ? std::optional{found->second} : std::nullopt;
  }

 private:
  void add_members(Dwarf_Die parent, const std::string& scope) {
    for (Dwarf_Die& die : children_of(parent)) {
      if (dwarf_tag(&die) == DW_TAG_subprogram) {
        scopes_[dwarf_dieoffset(&die)] = scope;
        if (dwarf_hasattr(&die, DW_AT_low_pc) != 0 || dwarf_hasattr(&die, DW_AT_ranges) != 0)
          with_code.push_back(die);
      } else if (dwarf_haschildren(&die) != 0) {
        const std::string name = name_of(die);
        add_members(die, name.empty() ? scope : scope + name + "::");
      }
    }
  }

  std::map<Dwarf_Off, std::string> scopes_;
};

CFunction signature_of(Dwarf_Die die, const std::string& scope) {
  const std::string name = name_of(die);
  CFunction function{scope, name.substr(0, name.find('<')), number_of(die, DW_AT_decl_line)};
  function.is_template = function.name != name;
  const PlainType result{die};
  function.returns_value = !result.is_void();
  function.result_bits = result.integer_bits();
  function.returns_more = result.bits > 64 || result.is_real;
  for (Dwarf_Die& child : children_of(die)) {
    if (dwarf_tag(&child) != DW_TAG_formal_parameter) continue;
    const PlainType type{child};
    function.parameters.push_back(
        {name_of(child), type.is_address(), function.is_template ? 0 : type.integer_bits()});
  }
  return function;
}

}  // namespace

std::vector<CFunction> functions_in_object(const std::filesystem::path& object) {
  const ObjectFile file{object};
  const std::set<std::string> used = used_by_others(file.elf());
  const FunctionIndex index{file.dwarf()};
  std::vector<CFunction> functions;
  for (Dwarf_Die die : index.with_code) {
    const std::string name = name_of(die);
    const std::optional<std::string> scope = index.scope_of(die);
    const bool is_operator =
        name.starts_with("operator") && name.find_first_of("+-*/%^&|<>=!,([ ") == 8;
    if (!scope || is_operator || dwarf_hasattr_integrate(&die, DW_AT_artificial) != 0) continue;

    CFunction function = signature_of(die, *scope);
    // The symbol of an extern "C" function has no scope.
    function.is_helper = used.contains(function.full_name()) || used.contains(function.name);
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
