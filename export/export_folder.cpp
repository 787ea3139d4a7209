#include "export/export_folder.hpp"

#include <boost/regex.hpp>

#include "support/earlier_outputs.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace axfp {
namespace {

/// Finds the files of an earlier export that left no record. Most are listed in its FuseSoC core,
/// and the rest in its datasheet. Files in original/ are listed in neither, and may be the user's.
void assume_listed_files(OutputFolder& out) {
  using Origin = OutputFolder::Origin;
  const fs::path& folder = out.path();
  const std::string sheet = read_output(folder / datasheet_name);
  if (found_at(folder / datasheet_name) != Found::verdict ||
      out.has_record_of(folder / datasheet_name))
    return;
  boost::smatch title;
  if (!boost::regex_search(sheet, title, boost::regex{R"(\A# (\w+)\n)"})) return;
  const std::string name = title.str(1);

  for (const std::string& file : {std::string{datasheet_name}, name + ".f", name + ".core"})
    out.assume(file, Origin::unrecorded);
  const std::string lists = sheet + read_output(folder / (name + ".core"));
  const boost::regex listed{
      fmt::format(R"(\b((rtl|tb|dpi)/{0}[\w.]*\.\w+|{0}_(\d+\.bin|rom\.hex)))", name)};
  for (boost::sregex_iterator match{lists.begin(), lists.end(), listed}, end; match != end; ++match)
    out.assume(match->str(), Origin::unrecorded);
  std::error_code is_missing;
  for (const auto& entry : fs::recursive_directory_iterator{folder / "original", is_missing})
    out.assume(entry.path().lexically_relative(folder), Origin::edited);
}

}  // namespace

OutputFolder open_export_folder(const fs::path& folder, bool overwrites, const Context& context) {
  // The lock comes first, so that no other export fills the folder after it was found empty.
  OutputFolder out{folder, "export", overwrites, context};
  if (!overwrites && !has_no_files(folder)) {
    throw InputError{"{} is not empty: name a new folder, or let --force overwrite files in it",
                     folder.string()};
  }
  assume_listed_files(out);
  out.claim(datasheet_name);
  return out;
}

}  // namespace axfp
