#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "export/parts.hpp"
#include "sim/rtl_parameters.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

/// Whether a line that is no comment instantiates the module, or names the package, of that file.
bool uses(const SourceFile& user, const SourceFile& used) {
  const std::string name = std::filesystem::path{used.name}.stem();
  for (const std::string& line : split(user.text, '\n')) {
    const std::string code = line.substr(0, line.find("//"));
    if (code.find(name + ' ') != std::string::npos || code.find(name + "::") != std::string::npos)
      return true;
  }
  return false;
}

/// The user's own files, whose names say nothing of their modules, are all kept.
Sources needed(const Sources& all, const SourceFile& top) {
  std::vector<const SourceFile*> reached{&top};
  const auto is_reached = [&](const SourceFile& file) {
    return std::find(reached.begin(), reached.end(), &file) != reached.end();
  };
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const SourceFile& file : all) {
      const bool is_ours = file.name.starts_with("axfp_");
      if (!is_reached(file) && (!is_ours || uses(*reached[next], file))) reached.push_back(&file);
    }
  }
  Sources kept;
  std::copy_if(all.begin(), all.end(), std::back_inserter(kept), is_reached);
  return kept;
}

}  // namespace

std::string fill_template(const std::string& file, const Subject& subject, Values values) {
  const Sources& templates = embedded_export_templates();
  std::string text = std::find_if(templates.begin(), templates.end(), [&](const SourceFile& each) {
                       return each.name == file;
                     })->text;
  values.insert({{"NAME", subject.name}, {"DESIGN", subject.description}});
  for (const auto& [key, value] : values) boost::replace_all(text, '@' + key + '@', value);
  return text;
}

std::string rom_path(const Subject& subject) { return subject.name + "_rom.hex"; }

Sources rtl_files(const Subject& subject) {
  const Design& design = subject.design;
  const std::string parameters =
      boost::replace_first_copy(parameter_overrides(design, 0, "\n      "), ".TagBits(0)",
                                ".TagBits(TagBits),\n      .TableFile(TableFile)");
  const SourceFile top{
      "", fmt::format("  {} #(\n      {}\n  ) u_unit (.*);", top_module(design), parameters)};
  const auto renamed = [&](const std::string& text) {
    return boost::replace_all_copy(text, "axfp_", subject.name + "__");
  };

  Sources files;
  for (const SourceFile& file : needed(rtl_of(design), top)) {
    files.push_back({"rtl/" + renamed(file.name), renamed(file.text)});
  }
  files.push_back({"rtl/" + subject.name + ".sv",
                   fill_template("top.sv", subject,
                                 {{"PORTS", port_declarations(design, "TagBits-1")},
                                  {"ROM", rom_path(subject)},
                                  {"UNIT", renamed(top.text)}})});
  return files;
}

}  // namespace axfp
