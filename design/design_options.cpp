#include "design/design_options.hpp"

#include <algorithm>

#include "axfp/packed_pipeline.hpp"
#include "design/core_folder.hpp"
#include "design/dut.hpp"
#include "design/shipped_cores.hpp"
#include "luts/table_file.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

bool has_option(const OptionSpecs& specs, std::string_view name) {
  return std::any_of(specs.begin(), specs.end(),
                     [&](const OptionSpec& spec) { return spec.name == name; });
}

Options with_paths_from(const std::filesystem::path& folder, Options options) {
  for (const char* name : {"core-rtl", "core-c", "lut", "dut", "source", "include"}) {
    const Words paths = options.all(name);
    options.erase(name);
    for (const std::string& path : paths) options.add(name, folder / path);
  }
  return options;
}

/// Their names are so like those of OCP's formats that users take them for these.
void point_to_ocp_formats(const Design& design, const CodeLoader& loader) {
  for (const Format ocp : {e2m1fn, e2m3fn, e3m2fn}) {
    const Format plain{ocp.exponent_bits, ocp.fraction_bits};
    if (!loader.on_notice || (design.format != plain && design.out_format != plain)) continue;
    loader.on_notice(fmt::format("{} is IEEE-style, with infinities and NaNs; OCP's FP{} is {}",
                                 to_string(plain), ocp.width(), to_string(ocp)));
  }
}

/// Null if --core names a built-in core, or is not there.
std::shared_ptr<const UserCore> read_shipped_core(const Options& options) {
  const std::string name = options.text("core").value_or("exact");
  auto core = find_shipped_core(name, options.has("swap-operands"));
  if (!core) {
    const auto has_name = [&](CoreKind kind) { return to_string(kind) == name; };
    if (std::ranges::any_of(built_in_cores, has_name)) return nullptr;
    throw InputError{"unknown core '{}': use {}. Those are {}", excerpt(name), core_names(),
                     alternatives(shipped_core_names())};
  }
  options.at_most_one_of({"core", "lut"});
  const int mant = core->products.bits - 1;
  if (const auto given = options.number("mant"); given.value_or(mant) != mant * 1U)
    throw InputError{"{} has M = {}, which --mant {} contradicts", name, mant, *given};
  return core;
}

}  // namespace

const OptionSpecs& user_core_specs() {
  static const OptionSpecs own{
      {"core-rtl", "FILE",
       "your own integer multiplier, in place of --core: Verilog, SystemVerilog or a .f list"},
      {"core-top", "MODULE", "the same as --top"},
      {"core-ports", "X,Y,P", "its operands and product (default: as they are declared)"},
      {"core-c", "FILE", "the same as a C function, which is compiled and run"},
      {"core-function", "NAME", "that function, where it is ambiguous"},
      {"core-bits", "N", "its n, from 2 to 32, or NxM, where nothing else tells"},
      {"signed", "", "a core or an integer table is two's complement"}};
  static const OptionSpecs specs = join({own, module_option_specs()});
  return specs;
}

Options without_dut(Options options, const std::filesystem::path& folder) {
  if (!options.has("dut")) return options;
  const Words sources = options.all("source");
  const bool has_core = options.has("core-rtl");
  for (const OptionSpec& spec : join({dut_option_specs(), module_option_specs()})) {
    if (!has_core || (spec.name != "define" && spec.name != "include")) options.erase(spec.name);
  }
  for (const std::string& path : sources) {
    if (has_core && is_source_without_modules(folder / path)) options.add("source", path);
  }
  return options;
}

std::shared_ptr<const UserCore> read_user_core(Options options, const CoreLoader& loader,
                                               const std::filesystem::path& folder) {
  options = without_dut(std::move(options), folder);
  for (const OptionSpec& spec : module_option_specs()) {
    if (options.has(spec.name) && !options.has("core-rtl"))
      throw InputError{"--{} needs --dut or --core-rtl", spec.name};
  }
  options.at_most_one_of({"top", "core-top"});
  options.at_most_one_of({"ports", "core-ports"});
  for (const auto& [detail, file] : {std::pair{"core-top", "core-rtl"},
                                     {"core-ports", "core-rtl"},
                                     {"core-function", "core-c"}}) {
    if (options.has(detail) && !options.has(file))
      throw InputError{"--{} needs --{}", detail, file};
  }
  if (!options.has("core-rtl") && !options.has("core-c")) {
    if (options.has("core-bits")) throw InputError{"--core-bits needs --core-c"};
    if (options.has("signed") && !options.has("lut"))
      throw InputError{"--signed needs --core-rtl, --core-c or --lut"};
    return read_shipped_core(options);
  }
  if (!loader)
    throw InputError{"an @ line can name no code: give --core-rtl or --core-c on the command line"};
  options.at_most_one_of({"core", "core-rtl"});
  options.at_most_one_of({"core", "lut", "core-c"});
  return loader(with_paths_from(folder, std::move(options)));
}

std::string core_names() {
  Words names;
  for (const CoreKind kind : built_in_cores) names.emplace_back(to_string(kind));
  names.emplace_back("a shipped core's name");
  return alternatives(names);
}

const OptionSpecs& unit_option_specs() {
  static const OptionSpecs specs = [] {
    OptionSpecs all;
    for (const Unit* unit : all_units()) {
      for (const OptionSpec& spec : unit->own_options()) {
        if (!has_option(all, spec.name)) all.push_back(spec);
      }
    }
    return all;
  }();
  return specs;
}

const OptionSpecs& design_option_specs() {
  static const OptionSpecs shared{
      {"format", "FORMAT",
       "fp64, fp32 (default), tf32, bf16, fp16, eXmY, e4m3fn, e2m1fn, e2m3fn, e3m2fn, e4m3fnuz, "
       "e5m2fnuz, e4m3b11fnuz, or a dtype's name"},
      {"out-format", "FORMAT", "the result's, but for cosh (default: the operands'; fp32 for dot)"},

      {"core", "CORE", core_names() + " (default: exact)"},
      {"mant", "M", "fraction bits that the core sees (default: all; 23 for cosh)"},
      {"lut", "FILE", "a table, in place of --core"},

      {"fixed-mode", "", "build the one mode into the hardware"},
      {"live-modes", "", "take the mode from the ports (default)"},
      {"stages", "N",
       "pipeline registers; 0 is combinational (default: cosh 10, convert 2, dot 5, mul 3)"},
      {"lanes", "N", "a packed unit with 2, 4, 8, 16 or 32 lanes"},
      {"swap-operands", "", "feed the core (j, i)"},
  };
  static const OptionSpecs specs = join({shared, rounding_option_specs(), unit_option_specs(),
                                         user_core_specs(), dut_option_specs()});
  return specs;
}

void DesignReader::read_core(const Options& options, Design& design) {
  design.user_core = read_user_core(options, loader_.core, folder_);
  if (design.user_core) {
    const IntegerCore& products = design.user_core->products;

    design.core = products.is_whole() ? Core{products.quarter()}
                                      : Core{design.user_core->wide, products.bits - 1};
    return;
  }
  options.at_most_one_of({"core", "lut"});
  if (const auto lut = options.text("lut")) {
    const std::optional<int> mant = options.small_number("mant", 1, Table::max_mant);
    design.table_path = folder_ / *lut;
    // A shipped plan reaches its tables through "..", which would show in every report.
    if (folder_.is_absolute()) {
      design.table_path = std::filesystem::weakly_canonical(design.table_path);
    }
    const bool swaps = design.table_is_swapped = options.has("swap-operands");
    const bool is_signed = design.table_is_signed = options.has("signed");
    if (!last_table_ || last_table_->path != design.table_path || last_table_->mant != mant ||
        last_table_->is_swapped != swaps || last_table_->is_signed != is_signed) {
      const auto [kind, table, notices] = read_table(design.table_path, mant, is_signed);
      if (loader_.on_notice) std::ranges::for_each(notices, loader_.on_notice);
      last_table_ = {design.table_path, mant, swaps, is_signed,
                     Core{swaps ? transposed(table) : table}};
    }
    design.core = last_table_->core;
    return;
  }
  const int widest = design.unit->core_fraction_bits(design);
  design.core = {parse_core(options.text("core").value_or("exact")),
                 options.small_number("mant", 1, widest).value_or(widest)};
}

void DesignReader::read_dut(const Options& options, ModeSet modes, Design& design) const {
  if (!options.has("dut")) {
    for (const OptionSpec& spec : dut_option_specs()) {
      if (options.has(spec.name) && spec.name != "nan")
        throw InputError{"--{} needs --dut", spec.name};
    }
    // That engine implies it, and saying so is no error.
    const std::string engines =
        options.text("engines").value_or(options.text("engine").value_or(""));
    const bool has_tensor_core = engines.find("tensor-core") != std::string::npos;
    if (read_any_nan(options) && !options.has("vectors") && !has_tensor_core)
      throw InputError{"--nan applies only to --dut, and to --vectors on the command line"};
    return;
  }
  if (!loader_.dut) throw InputError{"an @ line can name no code: give --dut on the command line"};
  if (design.lanes > 1) throw InputError{"--lanes does not apply to --dut"};
  if (options.has("stages"))
    throw InputError{"--stages does not apply to --dut: give its --latency"};
  design.stages = 0;
  design.dut = loader_.dut(with_paths_from(folder_, options), {design, modes});
}

Request DesignReader::read(const Unit& unit, const Options& given, DenormDefault denorm) {
  const Options options = unit.with_shorthands_expanded(given);
  for (const OptionSpec& spec : unit_option_specs()) {
    if (options.has(spec.name) && !has_option(unit.own_options(), spec.name)) {
      throw InputError{"--{} does not apply to {}", spec.name, unit.name};
    }
  }
  Design design = default_design(unit, parse_format(options.text("format").value_or("fp32")));
  if (const auto text = options.text("out-format")) {
    if (!unit.has_later_arithmetic)
      throw InputError{"--out-format does not apply to {}", unit.name};
    design.out_format = parse_format(*text);
  }
  if (std::exchange(last_formats_, {design.format, design.out_format}) !=
      std::pair{design.format, design.out_format})
    point_to_ocp_formats(design, loader_);
  read_rounder(options, design);
  unit.read_own_options(options, design);
  for (const char* name :
       {"core", "mant", "lut", "core-rtl", "core-c", "swap-operands", "signed"}) {
    if (options.has(name) && !unit.takes_core(design)) {
      throw InputError{"--{} does not apply: {} takes no core", name,
                       unit.algorithm(design).value_or(std::string{unit.name})};
    }
  }
  read_core(options, design);
  design.stages = options.small_number("stages", 0, unit.max_stages).value_or(unit.usual_stages);
  design.lanes = options.small_number("lanes", 1, max_lanes).value_or(1);
  validate(design);

  const ModeSet modes = read_modes(options, design, denorm);
  options.at_most_one_of({"fixed-mode", "live-modes"});
  if (options.has("fixed-mode")) design.fixed_mode = modes.base;
  read_dut(options, modes, design);
  if (options.text("round") == "all" && design.dut && !design.dut->has_rounding_port)
    throw InputError{"--round all needs a DUT with an rm port"};
  return {design, live_modes(design, modes)};
}

}  // namespace axfp
