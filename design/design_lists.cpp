#include "design/design_lists.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "axfp/convert.hpp"
#include "design/core_folder.hpp"
#include "design/dut.hpp"
#include "design/shipped_cores.hpp"
#include "luts/table_file.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

using Values = std::vector<std::string>;
using Names = std::vector<std::string_view>;
using Combinations = std::vector<Options>;

constexpr std::size_t max_combinations = 100'000;

void require_few(std::size_t combinations) {
  if (combinations > max_combinations)
    throw InputError{"the lists make more than {} combinations", with_commas(max_combinations)};
}

Values numbers_in(std::string_view option, const std::string& item, std::uint64_t lowest,
                  std::uint64_t highest) {
  const std::size_t dots = item.find("..");
  const auto first = parse_number(item.substr(0, dots));
  const auto last = dots == std::string::npos ? first : parse_number(item.substr(dots + 2));
  if (!first || !last || *first > *last || *first < lowest || *last > highest) {
    throw InputError{"--{} takes numbers from {} to {} and rising ranges such as 1..7, not '{}'",
                     option, lowest, highest, excerpt(item)};
  }
  if (*last - *first >= max_combinations)
    throw InputError{"--{} {} has too many values", option, excerpt(item)};
  Values numbers;
  for (std::uint64_t number = *first; number <= *last; ++number)
    numbers.push_back(std::to_string(number));
  return numbers;
}

bool is_own_option(const Unit& unit, std::string_view option) {
  return std::ranges::any_of(unit.own_options(),
                             [&](const OptionSpec& spec) { return spec.name == option; });
}

/// A mistyped name is an error, and must not pass for a combination that does not exist.
void check_alone(const Unit& unit, std::string_view option, const std::string& value) {
  Options alone;
  alone.set(option, value);
  // A format that this unit lacks is only a combination that does not exist.
  if (option == "format" || option == "out-format") {
    parse_format(value);
  } else if (is_own_option(unit, option)) {
    Design design = default_design(unit);
    unit.read_own_options(alone, design);
  } else {
    if (option == "random-bits") alone.set("round", "stochastic");
    DesignReader{}.read(unit, alone);
  }
}

Values values_of(const Unit& unit, const Options& options, std::string_view option,
                 const fs::path& folder) {
  const auto text = options.text(option);
  if (!text) return {};
  std::error_code ignored;
  const bool is_file =
      option == "core-rtl" || option == "core-c" || option == "dut" || option == "lut";
  if (is_file && fs::exists(folder / *text, ignored)) return {*text};  // Its name may hold a comma.

  Values values;
  std::set<std::string> seen;
  for (const std::string& item : split(*text, ',')) {
    if (item.empty()) throw InputError{"--{} {} has an empty item", option, excerpt(*text)};
    Values more{item};
    if (option == "mant") {
      more = numbers_in(option, item, 1, Format::max_fraction_bits);
    } else if (option == "random-bits" && item.find("..") != std::string::npos) {
      more = numbers_in(option, item, 1, Converter::max_random_bits);
    } else if (option == "stages") {
      more = numbers_in(option, item, 0, unit.max_stages);
    } else if (is_own_option(unit, option) && item.find("..") != std::string::npos) {
      more = numbers_in(option, item, 1, Summation::max_align);
      for (const std::string& value : more) check_alone(unit, option, value);
    } else if (option == "core" && item.ends_with('*')) {
      more = shipped_core_names(item.substr(0, item.size() - 1));
      if (more.empty()) throw InputError{"no shipped core's name is like '{}'", excerpt(item)};
    } else if (!is_file) {
      check_alone(unit, option, item);
    }
    for (const std::string& value : more) {
      if (seen.insert(value).second) values.push_back(value);
    }
  }
  return values;
}

/// Each of `combinations` with each of the values as one more of `option`; unchanged if there are
/// none.
Combinations times_added(const Combinations& combinations, std::string_view option,
                         const Values& values) {
  if (values.empty()) return combinations;
  require_few(combinations.size() * values.size());
  Combinations more;
  for (const Options& combination : combinations) {
    for (const std::string& value : values) more.emplace_back(combination).add(option, value);
  }
  return more;
}

Combinations without(Combinations combinations, const Names& names) {
  for (Options& each : combinations) {
    for (const std::string_view name : names) each.erase(name);
  }
  return combinations;
}

/// Each of `combinations` with each of the values in place of its own; without the option if there
/// are none.
Combinations times(const Combinations& combinations, std::string_view option,
                   const Values& values) {
  return times_added(without(combinations, {option}), option, values);
}

void append(Combinations& all, Combinations more) {
  std::ranges::move(more, std::back_inserter(all));
}

/// "16..22" and "1,2,4" are lists. A string or a concatenation is one value, whatever it holds.
Values assigned_values(std::string_view option, const std::string& text) {
  if (text.find_first_of("\"{(") != std::string::npos) return {text};
  Values values;
  for (const std::string& item : split(text, ',')) {
    const bool is_range = item.find("..") != std::string::npos;
    const Values more = is_range ? numbers_in(option, item, 0, UINT32_MAX) : Values{item};
    values.insert(values.end(), more.begin(), more.end());
  }
  return values;
}

/// Every choice from the lists in --param and --tie.
Combinations with_each_assignment(const Options& combination) {
  Combinations all = without({combination}, {"param", "tie"});
  for (const char* option : {"param", "tie"}) {
    for (const std::string& text : combination.all(option)) {
      const std::size_t start = text.find('=') + 1;
      Values values = start > 0 ? assigned_values(option, text.substr(start)) : Values{text};
      for (std::string& value : values) value.insert(0, text, 0, start);
      all = times_added(all, option, values);
    }
  }
  return all;
}

/// The options that only the user's own Verilog or C takes.
Names code_options(const Options& line) {
  Names names;
  for (const OptionSpec& spec : user_core_specs()) {
    const bool is_duts = line.has("dut") && std::ranges::count(module_option_specs(), spec.name,
                                                               &OptionSpec::name) > 0;
    if (spec.name != "signed" && !is_duts) names.push_back(spec.name);
  }
  return names;
}

class ListExpander {
 public:
  ListExpander(const Unit& unit, const Options& line, const fs::path& folder, Words& notes)
      : unit_{unit}, line_{line}, folder_{folder}, notes_{notes} {}

  Combinations expand() {
    Combinations with_core;
    Combinations coreless;
    for (Options& each : all_but_cores())
      (takes_core(each) ? with_core : coreless).push_back(std::move(each));

    // An algorithm that takes no core stands once beside the others, whatever the cores are. If
    // there are no others, it keeps the cores' options, and is refused for them.
    if (with_core.empty()) with_core.swap(coreless);
    Combinations designs = with_each_core(with_core);
    append(designs, without(without(coreless, code_options(line_)),
                            {"core", "mant", "lut", "signed", "swap-operands"}));

    Combinations all;
    for (const Options& each : times(designs, "dut", values("dut"))) {
      append(all, with_each_assignment(each));
      require_few(all.size());
    }
    return all;
  }

 private:
  Values values(std::string_view option) const { return values_of(unit_, line_, option, folder_); }

  bool takes_core(const Options& combination) const {
    Design design = default_design(unit_);
    unit_.read_own_options(combination, design);
    return unit_.takes_core(design);
  }

  Combinations all_but_cores() const {
    Names listed{"format", "out-format"};
    for (const OptionSpec& spec : unit_option_specs()) listed.push_back(spec.name);
    listed.insert(listed.end(),
                  {"overflow", "tininess", "fp-control", "round", "denorm", "stages", "lanes"});
    Combinations combinations{line_};
    for (const std::string_view option : listed)
      combinations = times(combinations, option, values(option));

    // Only the stochastic combinations get --random-bits, if there are any.
    const auto is_stochastic = [](const Options& each) {
      return each.text("round") == "stochastic";
    };
    const bool has_stochastic = std::ranges::any_of(combinations, is_stochastic);
    const Values widths = values("random-bits");
    Combinations all;
    for (const Options& each : combinations)
      append(all, times({each}, "random-bits",
                        is_stochastic(each) || !has_stochastic ? widths : Values{}));
    return all;
  }

  /// The built-in cores, the shipped ones, tables, and the user's code, in that order.
  Combinations with_each_core(const Combinations& shared) {
    const bool has_code = line_.has("core-rtl") || line_.has("core-c");
    // As on the command line, a table beside Verilog alone is that core's second form.
    const bool has_tables = line_.has("lut") && (!line_.has("core-rtl") || line_.has("core-c"));
    Values built_in;
    Values shipped;
    for (const std::string& name : values("core"))
      (find_shipped_core(name) ? shipped : built_in).push_back(name);
    const bool has_built_in = !built_in.empty() || (shipped.empty() && !has_code && !has_tables);
    // Other cores have an M of their own, so --mant is theirs only where no built-in core takes it.
    const Values mants = values("mant");
    const Values other_mants = has_built_in ? Values{} : mants;

    const Combinations codeless = has_code ? without(shared, code_options(line_)) : shared;
    const Combinations named =
        has_code || has_tables ? without(codeless, {"lut", "signed"}) : shared;
    Combinations all;
    if (has_built_in) all = times(times(named, "core", built_in), "mant", mants);
    if (!shipped.empty()) append(all, times(times(named, "core", shipped), "mant", other_mants));
    for (const std::string& path : has_tables ? values("lut") : Values{}) {
      append(all, times(times(without(codeless, {"core"}), "lut", {path}), "mant",
                        mants_of_table(path, mants, has_built_in)));
    }
    if (has_code) {
      const Combinations own = without(shared, has_tables ? Names{"core", "lut"} : Names{"core"});
      append(all, with_each_code(times(own, "mant", other_mants),
                                 has_tables || !line_.has("lut") ? "core-c" : "lut"));
    }
    return all;
  }

  /// Beside built-in cores, --mant reaches a table only if nothing else gives its M. Reading the
  /// table here makes a fault in it an error, and no combination that does not exist.
  Values mants_of_table(const std::string& name, const Values& mants, bool has_built_in) const {
    const fs::path path = folder_ / name;
    const bool is_signed = line_.has("signed");
    if (has_built_in || mants.empty()) {
      try {
        read_table(path, std::nullopt, is_signed);
        return {};
      } catch (const InputError&) {
        if (mants.size() != 1 || mant_in_name(path)) throw;
      }
    }
    for (const std::string& mant : mants) read_table(path, std::stoi(mant), is_signed);
    return mants;
  }

  /// Each file of --core-rtl with its partner in the option `second_form`, or either alone.
  Combinations with_each_code(Combinations shared, const char* second_form) {
    const Values verilog = verilog_files(shared);
    const Values second = std::string_view{second_form} == "lut" ? values("lut") : c_files();
    if (!verilog.empty() && !second.empty() && verilog.size() != second.size()) {
      throw InputError{
          "--core-rtl has {} and --{} has {}: they go in pairs, as two forms of a core",
          counted(verilog.size(), "file"), second_form, second.size()};
    }
    Combinations all;
    for (std::size_t k = 0; k < std::max(verilog.size(), second.size()); ++k) {
      for (Options each : shared) {
        if (!verilog.empty()) each.set("core-rtl", verilog[k]);
        if (!second.empty()) each.set(second_form, second[k]);
        all.push_back(std::move(each));
      }
    }
    return all;
  }

  std::optional<fs::path> folder_in(std::string_view option) const {
    const std::optional<std::string> text = line_.text(option);
    std::error_code ignored;
    if (!text || !fs::is_directory(folder_ / *text, ignored)) return std::nullopt;
    return *text;
  }

  static Values paths_from(const fs::path& folder, const CoreFolder::Paths& names) {
    Values paths;
    for (const fs::path& name : names) paths.push_back(folder / name);
    return paths;
  }

  Values c_files() const {
    const std::optional<fs::path> named = folder_in("core-c");
    return named ? paths_from(*named, find_c_cores(folder_ / *named)) : values("core-c");
  }

  /// A folder of several cores is a list of them. What they share there is added to `shared`.
  Values verilog_files(Combinations& shared) {
    const std::optional<fs::path> named = folder_in("core-rtl");
    if (!named) return values("core-rtl");
    const Options own = without_dut(line_, folder_);
    const CoreFolder found =
        find_verilog_cores(folder_ / *named, own.text(own.has("core-top") ? "core-top" : "top"));
    if (found.cores.empty()) return {*named};
    for (const std::string& path : paths_from(*named, found.macro_files))
      shared = times_added(shared, "source", {path});
    for (const std::string& path : paths_from(*named, found.part_folders))
      shared = times_added(shared, "include", {path});
    if (!found.others.empty()) {
      notes_.push_back(fmt::format("taken as parts, and not as cores of their own: {}",
                                   fmt::join(paths_from(*named, found.others), ", ")));
    }
    return paths_from(*named, found.cores);
  }

  const Unit& unit_;
  const Options& line_;
  const fs::path& folder_;
  Words& notes_;
};

}  // namespace

DesignList expand_lists(const Unit& unit, const Options& options, const fs::path& folder,
                        const CodeLoader& loader, DenormDefault denorm) {
  DesignList list;
  bool is_loading_dut = false;
  CodeLoader watched = loader;
  if (loader.dut) {
    watched.dut = [&](const Options& each, const Request& request) {
      is_loading_dut = true;
      return loader.dut(each, request);
    };
  }
  DesignReader reader{folder, watched};
  std::set<std::string> seen;
  std::map<std::string, std::uint64_t> skipped;
  const Combinations combinations = ListExpander{unit, options, folder, list.notes}.expand();
  for (const Options& combination : combinations) {
    // A file that can't be built is an error, and no combination that does not exist.
    require_one_multiplier(read_user_core(combination, loader.core, folder).get(),
                           "nothing is run");
    is_loading_dut = false;
    try {
      Request request = reader.read(unit, combination, denorm);
      if (seen.insert(describe(request.design, request.modes)).second) {
        list.requests.push_back(std::move(request));
      }
    } catch (const std::invalid_argument& error) {
      if (is_loading_dut || combinations.size() == 1) throw;
      ++skipped[fmt::format("in {}: {}", combination.text("format").value_or("fp32"),
                            error.what())];
    }
  }
  if (list.requests.empty()) throw InputError{"no combination exists {}", skipped.begin()->first};
  for (const auto& [reason, count] : skipped) {
    list.notes.push_back(fmt::format("skipped {} {}", counted(count, "combination"), reason));
  }
  return list;
}

}  // namespace axfp
