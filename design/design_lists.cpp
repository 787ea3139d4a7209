#include "design/design_lists.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "axfp/convert.hpp"
#include "design/dut.hpp"
#include "design/shipped_cores.hpp"
#include "luts/table_file.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

using Values = std::vector<std::string>;

constexpr std::size_t max_combinations = 100'000;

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

Values files_in(const fs::path& start, const fs::path& folder, const std::string& ending) {
  Values files;
  for (const fs::directory_entry& entry : fs::directory_iterator{start / folder}) {
    if (entry.path().extension() == ending) files.push_back(folder / entry.path().filename());
  }
  if (files.empty()) throw InputError{"the folder {} has no {} file", folder.string(), ending};
  std::sort(files.begin(), files.end());
  return files;
}

Values values_of(const Unit& unit, const Options& options, std::string_view option,
                 const fs::path& folder = {}) {
  const auto text = options.text(option);
  if (!text) return {};
  std::error_code ignored;
  const bool is_code = option == "core-rtl" || option == "core-c" || option == "dut";
  const bool is_file = is_code || option == "lut";
  // A folder of cores is a list, but a folder given to --dut is one design's sources.
  if (is_code && option != "dut" && fs::is_directory(folder / *text, ignored)) {
    return files_in(folder, *text, option == "core-c" ? ".c" : ".v");
  }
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

/// Each of `combinations` with each of the values; unchanged if there are none.
std::vector<Options> times(const std::vector<Options>& combinations, std::string_view option,
                           const Values& values) {
  if (values.empty()) return combinations;
  if (combinations.size() * values.size() > max_combinations) {
    throw InputError{"the lists make more than {} combinations", with_commas(max_combinations)};
  }
  std::vector<Options> more;
  for (const Options& combination : combinations) {
    for (const std::string& value : values) more.emplace_back(combination).add(option, value);
  }
  return more;
}

/// --mant's list is for the built-in cores. It reaches a table only if nothing else gives its M.
Values mants_for_table(const std::string& path, const Values& mants, bool is_signed) {
  try {
    read_table(path, std::nullopt, is_signed);
    return {};
  } catch (const InputError&) {
    if (mants.size() != 1 || mant_in_name(path)) throw;
    read_table(path, std::stoi(mants.front()), is_signed);
    return mants;
  }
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

/// Gives each combination these options, and every choice from the lists of --param and --tie.
std::vector<Options> with_details(std::vector<Options> combinations, const Options& options,
                                  const OptionSpecs& specs) {
  for (const OptionSpec& spec : specs) {
    const bool has_lists = spec.name == "param" || spec.name == "tie";
    for (const std::string& text : options.all(spec.name)) {
      const std::size_t start = has_lists ? text.find('=') + 1 : 0;
      Values values{text};
      if (start > 0) {
        values = assigned_values(spec.name, text.substr(start));
        for (std::string& value : values) value.insert(0, text, 0, start);
      }
      combinations = times(combinations, spec.name, values);
    }
  }
  return combinations;
}

/// --mant's list is for the built-in cores. The shipped ones follow, each with its own M.
std::vector<Options> with_named_cores(const std::vector<Options>& shared, const Values& names,
                                      const Values& mants) {
  Values built_in;
  Values shipped;
  for (const std::string& name : names)
    (find_shipped_core(name) ? shipped : built_in).push_back(name);
  std::vector<Options> all;
  if (shipped.empty() || !built_in.empty())
    all = times(times(shared, "core", built_in), "mant", mants);
  if (!shipped.empty()) std::ranges::move(times(shared, "core", shipped), std::back_inserter(all));
  return all;
}

/// With both options, the files go in pairs.
std::vector<Options> with_user_cores(const std::vector<Options>& shared, const Unit& unit,
                                     const Options& options, const fs::path& folder) {
  const Values verilog = values_of(unit, options, "core-rtl", folder);
  const Values c = values_of(unit, options, "core-c", folder);
  if (!verilog.empty() && !c.empty() && verilog.size() != c.size()) {
    throw InputError{"--core-rtl has {} and --core-c has {}: they go in pairs",
                     counted(verilog.size(), "file"), c.size()};
  }
  Options details = options;
  details.erase("signed");
  for (const OptionSpec& spec : module_option_specs()) {
    if (options.has("dut")) details.erase(spec.name);
  }
  details.erase("core");
  if (verilog.empty() && c.empty()) read_user_core(details, {});  // It refuses details of no file.

  std::vector<Options> all;
  for (std::size_t k = 0; k < std::max(verilog.size(), c.size()); ++k) {
    for (Options& each : with_details(shared, details, user_core_specs())) {
      if (!verilog.empty()) each.set("core-rtl", verilog[k]);
      if (!c.empty()) each.set("core-c", c[k]);
      if (options.has("signed")) each.set("signed", "");
      all.push_back(std::move(each));
    }
  }
  return all;
}

/// Each design becomes what each DUT should compute.
std::vector<Options> with_duts(const std::vector<Options>& designs, const Unit& unit,
                               Options options, const fs::path& folder) {
  for (const char* name : {"ignore", "nan"}) {
    if (options.has(name) && !options.has("dut")) throw InputError{"--{} needs --dut", name};
  }
  if (!options.has("dut")) return designs;
  const std::vector<Options> all = times(designs, "dut", values_of(unit, options, "dut", folder));
  options.erase("dut");
  return with_details(all, options, join({module_option_specs(), dut_option_specs()}));
}

/// Only the stochastic combinations get them, if there are any.
std::vector<Options> with_random_bits(const std::vector<Options>& combinations,
                                      const Values& widths) {
  const auto is_stochastic = [](const Options& each) { return each.text("round") == "stochastic"; };
  if (std::ranges::none_of(combinations, is_stochastic))
    return times(combinations, "random-bits", widths);
  std::vector<Options> all;
  for (const Options& each : combinations) {
    std::ranges::move(times({each}, "random-bits", is_stochastic(each) ? widths : Values{}),
                      std::back_inserter(all));
  }
  return all;
}

std::vector<Options> all_combinations(const Unit& unit, const Options& options,
                                      const fs::path& folder) {
  options.at_most_one_of({"fixed-mode", "live-modes"});
  options.at_most_one_of({"fp-control", "round"});
  options.at_most_one_of({"fp-control", "denorm"});
  std::vector<Options> shared(1);
  for (const char* option : {"live-modes", "fixed-mode", "swap-operands", "more-rounding"}) {
    if (options.has(option)) shared.front().set(option, "");
  }
  std::vector<std::string_view> listed{"format", "out-format"};
  for (const OptionSpec& spec : unit_option_specs()) listed.push_back(spec.name);
  listed.insert(listed.end(),
                {"overflow", "tininess", "fp-control", "round", "denorm", "stages", "lanes"});
  for (const std::string_view option : listed) {
    shared = times(shared, option, values_of(unit, options, option));
  }
  shared = with_random_bits(shared, values_of(unit, options, "random-bits"));

  // An algorithm that takes no core stands once beside the others, whatever the cores are.
  const auto has_core = [&](const Options& each) {
    Design design = default_design(unit);
    unit.read_own_options(each, design);
    return unit.takes_core(design);
  };
  const auto coreless = std::stable_partition(shared.begin(), shared.end(), has_core);
  const std::vector<Options> alone{coreless == shared.begin() ? shared.end() : coreless,
                                   shared.end()};
  shared.resize(shared.size() - alone.size());

  const Values mants = values_of(unit, options, "mant");
  const std::vector<Options> user_cores = with_user_cores(shared, unit, options, folder);
  std::vector<Options> all;
  if (options.has("core") || (!options.has("lut") && user_cores.empty())) {
    all = with_named_cores(shared, values_of(unit, options, "core"), mants);
  }
  for (const std::string& path : values_of(unit, options, "lut", folder)) {
    for (Options& each : times(times(shared, "lut", {path}), "mant",
                               mants_for_table(folder / path, mants, options.has("signed")))) {
      if (options.has("signed")) each.set("signed", "");
      all.push_back(std::move(each));
    }
  }
  all.insert(all.end(), user_cores.begin(), user_cores.end());
  all.insert(all.end(), alone.begin(), alone.end());
  return with_duts(all, unit, options, folder);
}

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
  for (const Options& combination : all_combinations(unit, options, folder)) {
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
      if (is_loading_dut) throw;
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
