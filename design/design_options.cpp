#include "design/design_options.hpp"

#include <algorithm>
#include <array>

#include "axfp/fp_control.hpp"
#include "axfp/packed_pipeline.hpp"
#include "design/user_core.hpp"
#include "luts/table_file.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

Rounding parse_rounding(const std::string& text) {
  constexpr std::array<std::string_view, 4> risc_v_names{"rne", "rtz", "rdn", "rup"};
  for (std::size_t code = 0; code < risc_v_names.size(); ++code) {
    const auto rounding = static_cast<Rounding>(code);
    if (text == to_string(rounding) || text == risc_v_names[code]) return rounding;
  }
  throw InputError{"unknown --round '{}': use nearest, zero, down or up (or rne, rtz, rdn, rup)",
                   excerpt(text)};
}

Denormals parse_denormals(const std::string& text) {
  for (const Denormals denormals : {Denormals::ftz, Denormals::allow}) {
    if (text == to_string(denormals)) return denormals;
  }
  throw InputError{"unknown --denorm '{}': use ftz or allow", excerpt(text)};
}

bool has_option(const OptionSpecs& specs, std::string_view name) {
  return std::any_of(specs.begin(), specs.end(),
                     [&](const OptionSpec& spec) { return spec.name == name; });
}

ModeSet read_modes(const Options& options, const Design& design) {
  options.at_most_one_of({"fp-control", "round"});
  options.at_most_one_of({"fp-control", "denorm"});
  if (const auto word = options.number("fp-control")) {
    try {
      return {FpControl::checked(*word).mode(design.format, design.out_format)};
    } catch (const std::invalid_argument& error) {
      throw InputError{"--fp-control {:#04x} is illegal: {}", *word, error.what()};
    }
  }
  ModeSet modes{{}, !options.has("round"), !options.has("denorm")};
  if (const auto text = options.text("round")) modes.base.rounding = parse_rounding(*text);
  if (const auto text = options.text("denorm")) modes.base.denormals = parse_denormals(*text);
  return modes;
}

}  // namespace

const OptionSpecs& user_core_specs() {
  static const OptionSpecs specs{
      {"core-rtl", "FILE", "your own n x n unsigned multiplier in Verilog, in place of --core"},
      {"core-top", "MODULE", "its top module, where that is ambiguous"},
      {"core-ports", "X,Y,P", "its operands and product (default: as they are declared)"},
      {"core-c", "FILE", "the same as a C function, which is compiled and run"},
      {"core-function", "NAME", "that function, where it is ambiguous"},
      {"core-bits", "N", "its n, from 2 to 16, where nothing else tells"}};
  return specs;
}

std::shared_ptr<const UserCore> read_user_core(Options options, const CoreLoader& loader,
                                               const std::filesystem::path& folder) {
  for (const auto& [detail, file] : {std::pair{"core-top", "core-rtl"},
                                     {"core-ports", "core-rtl"},
                                     {"core-function", "core-c"}}) {
    if (options.has(detail) && !options.has(file))
      throw InputError{"--{} needs --{}", detail, file};
  }
  if (!options.has("core-rtl") && !options.has("core-c")) {
    if (options.has("core-bits")) throw InputError{"--core-bits needs --core-c"};
    return nullptr;
  }
  if (!loader)
    throw InputError{"an @ line can name no code: give --core-rtl or --core-c on the command line"};
  options.at_most_one_of({"core", "core-rtl"});
  options.at_most_one_of({"core", "lut", "core-c"});
  for (const char* file : {"core-rtl", "core-c", "lut"}) {
    if (options.has(file)) options.set(file, folder / options.required(file));
  }
  return loader(options);
}

std::string core_names() {
  Words names;
  for (const CoreKind kind : built_in_cores) names.emplace_back(to_string(kind));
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
      {"format", "FORMAT", "fp64, fp32 (default), tf32, bf16, fp16, e4m3fn or eXmY"},

      {"core", "CORE", core_names() + " (default: exact)"},
      {"mant", "M", "fraction bits that the core sees (default: all; 23 for cosh)"},
      {"lut", "FILE", "a table, in place of --core"},
      {"round", "DIRECTION", "nearest (default), zero, down or up"},
      {"denorm", "RULE", "ftz (default) or allow"},
      {"fp-control", "WORD", "Intel's control word, in place of --round and --denorm"},
      {"fixed-mode", "", "build the one mode into the hardware"},
      {"live-modes", "", "take the mode from the ports (default)"},
      {"stages", "N", "pipeline registers; 0 is combinational (default: mul 3, cosh 10)"},
      {"lanes", "N", "a packed unit with 2, 4, 8, 16 or 32 lanes"},
      {"swap-operands", "", "feed the core (j, i)"},
  };
  static const OptionSpecs specs = join({shared, unit_option_specs(), user_core_specs()});
  return specs;
}

void DesignReader::read_core(const Options& options, Design& design) {
  design.user_core = read_user_core(options, loader_, folder_);
  if (design.user_core) {
    const IntegerCore& products = design.user_core->products;

    design.core = products.is_whole() ? Core{products.quarter()} : Core{CoreKind::exact, 1};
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
    if (!last_table_ || last_table_->path != design.table_path || last_table_->mant != mant ||
        last_table_->is_swapped != swaps) {
      const Table table = read_table(design.table_path, mant).table;
      last_table_ = {design.table_path, mant, swaps, Core{swaps ? transposed(table) : table}};
    }
    design.core = last_table_->core;
    return;
  }
  const int widest = design.unit->core_fraction_bits(design);
  design.core = {parse_core(options.text("core").value_or("exact")),
                 options.small_number("mant", 1, widest).value_or(widest)};
}

Request DesignReader::read(const Unit& unit, const Options& options) {
  for (const OptionSpec& spec : unit_option_specs()) {
    if (options.has(spec.name) && !has_option(unit.own_options(), spec.name)) {
      throw InputError{"--{} does not apply to {}", spec.name, unit.name};
    }
  }
  Design design = default_design(unit, parse_format(options.text("format").value_or("fp32")));
  unit.read_own_options(options, design);
  for (const char* name : {"core", "mant", "lut", "core-rtl", "core-c", "swap-operands"}) {
    if (options.has(name) && !unit.takes_core(design)) {
      throw InputError{"--{} does not apply: {} takes no core", name,
                       unit.algorithm(design).value_or(std::string{unit.name})};
    }
  }
  read_core(options, design);
  design.stages = options.small_number("stages", 0, unit.max_stages).value_or(unit.usual_stages);
  design.lanes = options.small_number("lanes", 1, max_lanes).value_or(1);
  validate(design);

  ModeSet modes = read_modes(options, design);
  options.at_most_one_of({"fixed-mode", "live-modes"});
  if (options.has("fixed-mode")) {
    design.fixed_mode = modes.base;
    modes = {modes.base};
  }
  return {std::move(design), modes};
}

}  // namespace axfp
