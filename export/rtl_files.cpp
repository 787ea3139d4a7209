#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/regex.hpp>
#include <set>

#include "export/parts.hpp"
#include "sim/rtl_files.hpp"
#include "sim/rtl_parameters.hpp"

namespace axfp {
namespace {

/// A file's identifiers, outside comments and strings.
struct Identifiers {
  std::set<std::string> all;
  /// Of its modules, packages and interfaces.
  std::set<std::string> declared;
};

Identifiers identifiers_in(const std::string& text) {
  static const boost::regex token{R"(//[^\n]*|/\*.*?\*/|"(?:[^"\\\n]|\\.)*+"|([\w$]+))"};
  Identifiers found;
  bool is_declaration = false;
  for (boost::sregex_iterator at{text.begin(), text.end(), token}, end; at != end; ++at) {
    const std::string word = at->str(1);
    if (word.empty() || word == "automatic" || word == "static") continue;
    (is_declaration ? found.declared : found.all).insert(word);
    is_declaration = word == "module" || word == "package" || word == "interface";
  }
  return found;
}

/// A file of ours is left out only if no kept file names anything that it declares. Verilator and
/// Yosys would tell what one elaboration uses, but an export also needs the modules in branches
/// that its parameters and macros don't take. The user's own files, and headers, are all kept.
Sources needed(const Sources& all, const SourceFile& top) {
  std::map<std::string, Identifiers> left_out;
  for (const SourceFile& file : all) left_out[file.name] = identifiers_in(file.text);
  std::set<std::string> used = identifiers_in(top.text).all;
  const auto keep_if_needed = [&](const auto& file) {
    const auto& [name, identifiers] = file;
    const bool is_needed =
        !name.starts_with("axfp_") || identifiers.declared.empty() ||
        std::any_of(identifiers.declared.begin(), identifiers.declared.end(),
                    [&](const std::string& each) { return used.contains(each); });
    if (is_needed) used.insert(identifiers.all.begin(), identifiers.all.end());
    return is_needed;
  };
  while (std::erase_if(left_out, keep_if_needed) > 0) continue;
  Sources kept = all;
  std::erase_if(kept, [&](const SourceFile& file) { return left_out.contains(file.name); });
  return kept;
}

/// With escapes for line breaks and whatever else is not printable UTF-8, so that it can't leave a
/// comment.
std::string on_one_line(const std::string& text) {
  const std::string quoted = fmt::format("{:?}", text);
  return quoted.substr(1, quoted.size() - 2);
}

}  // namespace

std::string fill_template(const std::string& file, const ExportedUnit& exported, Values values) {
  const Sources& templates = embedded_export_templates();
  const std::string& text =
      std::find_if(templates.begin(), templates.end(), [&](const SourceFile& each) {
        return each.name == file;
      })->text;
  values.insert({{"NAME", exported.name}, {"DESIGN", on_one_line(exported.description)}});
  // One pass, so that a value is never searched for keys.
  return boost::regex_replace(text, boost::regex{"@([A-Z_]+)@"},
                              [&](const boost::smatch& key) { return values.at(key.str(1)); });
}

std::string rom_path(const ExportedUnit& exported) { return exported.name + "_rom.hex"; }

Sources rtl_files(const ExportedUnit& exported) {
  const Design& design = exported.design;
  const bool has_core = design.unit->has_core_parameters;
  const std::string parameters = boost::replace_first_copy(
      parameter_overrides(design, 0, "\n      "), ".TagBits(0)",
      has_core ? ".TagBits(TagBits),\n      .TableFile(TableFile)" : ".TagBits(TagBits)");
  const std::string table_file = fmt::format(
      ",\n    parameter TableFile = \"{}\"  // from the tool's working folder, if the core has a "
      "ROM",
      rom_path(exported));
  const SourceFile top{
      "", fmt::format("  {} #(\n      {}\n  ) u_unit (.*);", top_module(design), parameters)};
  const auto renamed = [&](const std::string& text) {
    return boost::replace_all_copy(text, "axfp_", exported.name + "__");
  };

  Sources files;
  for (const SourceFile& file : needed(rtl_of(design), top)) {
    files.push_back({"rtl/" + renamed(file.name), renamed(file.text)});
  }
  for (const SourceFile& file : snapshot_of(design).data_files()) {
    if (file.name != "table.hex") files.push_back({renamed(file.name), file.text});
  }
  files.push_back({"rtl/" + exported.name + ".sv",
                   fill_template("top.sv", exported,
                                 {{"PORTS", port_declarations(design, "TagBits-1")},
                                  {"TABLE_FILE", has_core ? table_file : ""},
                                  {"UNIT", renamed(top.text)}})});
  return files;
}

}  // namespace axfp
