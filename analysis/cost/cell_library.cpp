#include "analysis/cost/cell_library.hpp"

#include <fmt/format.h>
#include <fnmatch.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <boost/regex.hpp>
#include <map>
#include <memory>
#include <set>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/unicode.hpp"

namespace axfp {
namespace {

constexpr std::size_t max_liberty_bytes = std::size_t{1} << 30;

/// Where Debian's and Ubuntu's qflow-tech-NAME packages put theirs.
const fs::path installed_libraries = "/usr/share/qflow/tech";

/// sky130's isolation cells and probes, which to a mapper look like any other gate.
constexpr std::array not_for_logic{"*lpflow_*", "*__probe*"};

fs::path library_path(const std::string& name) {
  std::error_code ignored;
  const bool is_bare = name.find_first_of("./") == std::string::npos;
  if (!is_bare || fs::is_regular_file(name, ignored)) return name;
  for (const auto& entry : fs::directory_iterator{installed_libraries / name, ignored}) {
    if (entry.path().extension() == ".lib") return entry.path();
  }
  throw InputError{"--liberty {} is neither a file nor an installed library{}", excerpt(name),
                   name.starts_with("osu") ? ": install qflow-tech-" + excerpt(name) : ""};
}

std::string unpacked_text(const fs::path& path) {
  open_for_reading(path);
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file{gzopen(path.c_str(), "rb"), gzclose};
  std::string text;
  std::array<char, 1 << 16> chunk{};
  for (int size = 0; (size = gzread(file.get(), chunk.data(), chunk.size())) > 0;) {
    text.append(chunk.data(), size);
    if (text.size() > max_liberty_bytes)
      throw InputError{"{} holds more than the limit of 1 GiB", path.string()};
  }
  int status = Z_ERRNO;
  const char* const cause = gzerror(file.get(), &status);
  if (status != Z_OK) throw InputError{"cannot unpack {}", cause != nullptr ? cause : path.c_str()};
  return std::string{without_byte_order_mark(text)};
}

std::set<std::string> first_groups(const std::string& text, const boost::regex& pattern) {
  std::set<std::string> found;
  for (boost::sregex_iterator match{text.begin(), text.end(), pattern}, end; match != end; ++match)
    found.insert(match->str(1));
  return found;
}

std::set<std::string> cell_names(const std::string& text) {
  static const boost::regex cell{R"re(\bcell\s*\(\s*"?([^\s")]+)"?\s*\)\s*\{)re"};
  return first_groups(text, cell);
}

std::size_t count_functions(const std::string& text) {
  static const boost::regex function{R"(\bfunction\s*:([^;]+);)"};
  return first_groups(text, function).size();
}

NormalisedLiberty normalised(const std::string& text, const std::string& name) {
  try {
    return normalise_liberty(text);
  } catch (const InputError& error) {
    throw InputError{"{}: {}", name, error.what()};
  }
}

void add_supply(const LibertySupply& supply, const std::string& name, CellLibrary& library) {
  const LibertySupply& earlier = library.supply;
  if (!supply.volts) {
    library.why_no_energy =
        name + " does not say what its supply voltage is: add nom_voltage to it";
  } else if (!supply.missing_unit.empty()) {
    library.why_no_energy = fmt::format("{} has no {}: add one to it", name, supply.missing_unit);
  } else if (earlier.volts &&
             (earlier.volts != supply.volts || earlier.voltage_unit != supply.voltage_unit)) {
    library.why_no_energy = fmt::format(
        "{} has another supply voltage or voltage_unit than the file before it: give the files of "
        "one corner",
        name);
  }
  const bool has_energy_tables = earlier.has_energy_tables || supply.has_energy_tables;
  library.supply = supply;
  library.supply.has_energy_tables = has_energy_tables;
}

}  // namespace

CellLibrary read_cell_library(const Words& names, const Words& excluded) {
  CellLibrary library{fmt::format("{}", fmt::join(names, ", "))};
  std::map<std::string, std::string> file_of_cell;
  // ABC drops a first file that has few kinds of gate, such as one of only buffers and inverters.
  std::multimap<std::size_t, std::string, std::greater<>> richest_first;
  for (const std::string& name : names) {
    const std::string text = unpacked_text(library_path(name));
    const std::set<std::string> cells = cell_names(text);
    if (cells.empty()) throw InputError{"{} is no Liberty file: it has no library of cells", name};
    for (const std::string& cell : cells) {
      if (!file_of_cell.contains(cell)) continue;
      throw InputError{"{} and {} both define {}: give the files of one corner, each once",
                       file_of_cell[cell], name, excerpt(cell)};
    }
    for (const std::string& cell : cells) file_of_cell[cell] = name;
    NormalisedLiberty file = normalised(text, name);
    add_supply(file.supply, name, library);
    richest_first.emplace(count_functions(text), std::move(file.text));
  }
  for (auto& [functions, text] : richest_first)
    library.files.push_back(
        {fmt::format("cells-{}.lib", library.files.size() + 1), std::move(text)});

  const auto matches_a_cell = [&](const std::string& pattern) {
    return std::ranges::any_of(file_of_cell, [&](const auto& entry) {
      return fnmatch(pattern.c_str(), entry.first.c_str(), 0) == 0;
    });
  };
  std::ranges::copy_if(not_for_logic, std::back_inserter(library.excluded), matches_a_cell);
  static const boost::regex plain_pattern{R"([\w*?]+)"};
  for (const std::string& pattern : excluded) {
    if (!boost::regex_match(pattern, plain_pattern) || !matches_a_cell(pattern)) {
      throw InputError{
          "--dont-use '{}' matches no cell of {}: give a whole name, with * and ? as wildcards",
          excerpt(pattern), library.name};
    }
    library.excluded.push_back(pattern);
  }
  return library;
}

}  // namespace axfp
