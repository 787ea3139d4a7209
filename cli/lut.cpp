#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/lut_source.hpp"
#include "cli/reports/lut_report.hpp"
#include "design/dut.hpp"
#include "import/loader/dut_loader.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp::cli {
namespace {

std::optional<Rounding> read_rounding(const Options& options) {
  const auto text = options.text("round");
  if (!text) return std::nullopt;
  if (text == "nearest" || text == "rne") return Rounding::nearest;
  if (text == "zero" || text == "rtz") return Rounding::zero;
  throw InputError{"--round takes nearest or zero, not '{}'", excerpt(*text)};
}

LutWriteSettings read_write_settings(const Options& options) {
  const std::filesystem::path out = options.required("out");
  const auto kind = options.text("kind");
  LutWriteSettings settings{.path = out,
                            .kind = kind ? parse_table_kind(*kind) : kind_by_ending(out),
                            .clamps = options.has("clamp")};
  if (!options.has("dut")) settings.rounding = read_rounding(options);
  validate(settings);
  return settings;
}

OptionSpecs dut_table_specs() {
  return join(
      {dut_option_specs(),
       {{"format", "FORMAT", "of the DUT's operands"},
        {"out-format", "FORMAT", "of its result (default: the same)"},
        {"denorm", "RULE", "ftz or allow, as for verify; --round is then its direction too"},
        {"engine", "ENGINE", "rtl or a netlist engine (default: the fastest)"}}});
}

ExitStatus run_on_dut(Options options, LutWriteSettings settings, const Context& context) {
  for (const char* other : {"core", "lut", "core-rtl", "core-c", "swap-operands"})
    options.at_most_one_of({"dut", other});
  if (!options.has("format")) throw InputError{"--dut needs --format"};
  if (const auto mant = suggested_mant(settings); mant && !options.has("mant"))
    options.set("mant", std::to_string(*mant));
  const auto [design, modes] =
      DesignReader{{}, make_code_loader(context)}.read(parse_unit("mul"), options);
  const Rounding direction = modes.base.rounding;
  if (options.has("round") && is_approxtrain(settings.kind) &&
      (direction == Rounding::nearest || direction == Rounding::zero))
    settings.rounding = direction;

  const DutTableSettings extraction{restricted_to_modes(design, {modes.base}, context), modes.base,
                                    read_engine(options)};
  const auto [source, engine] = extract_table(extraction, context);
  const WrittenLut lut = write_lut(source, settings, context);
  fmt::print("{}", reports::written_lut_text(settings, lut));
  fmt::print("{}",
             reports::fidelity_text(compare_with_dut(lut.table, extraction, engine, context)));
  return agreed;
}

ExitStatus run_lut(const Invocation& invocation) {
  const Options options = lut_options(invocation);
  const Context& context = invocation.context;
  const LutWriteSettings settings = read_write_settings(options);
  if (options.has("dut")) return run_on_dut(options, settings, context);
  for (const OptionSpec& spec : dut_table_specs()) {
    if (options.has(spec.name)) throw InputError{"--{} needs --dut", spec.name};
  }
  const LutSource source = read_lut_source(options, context, suggested_mant(settings));
  fmt::print("{}", reports::written_lut_text(settings, write_lut(source, settings, context)));
  return agreed;
}

OptionSpecs writing_specs() {
  return join(
      {{{"out", "FILE", "the table to write; name an ApproxTrain one ANYTHING_<M>.bin"},
        {"kind", "KIND",
         "approxtrain (default), approxtrain-32bit, tfapprox, readmemh (.hex), npy or npy-integer"},
        {"round", "DIRECTION", "nearest or zero: round what ApproxTrain's kinds can't hold"},
        {"clamp", "", "move products outside their range, [1, 4), to its ends"}},
       lut_source_specs()});
}

}  // namespace

Command lut_make_command() {
  return {
      "lut make",
      "write a core as a table",
      {"lut make --core CORE --mant M --out FILE [OPTION...]",
       "lut make --core-rtl FILE --out FILE [OPTION...]",
       "lut make --dut FILE --format FORMAT --out FILE [OPTION...]"},
      "Writes every product of a core. Refuses if the kind of table can't hold one exactly.\n"
      "From a whole multiplier it takes the results on operands in [1, 2), and then says on how\n"
      "many inputs a unit with that table differs from it.",
      join({writing_specs(), dut_table_specs()}),
      {"lut make --core mbm --mant 7 --out MBM_7.bin",
       "lut make --core-rtl my8x8.v --kind tfapprox --out my8x8.bin",
       "lut make --dut my_mul.v --format bf16 --out MINE_7.bin"},
      run_lut};
}

Command lut_convert_command() {
  return {
      "lut convert",
      "write a table in another kind",
      {"lut convert FILE --out FILE [OPTION...]"},
      "Writes the same products in another kind of table. Refuses if that can't hold one exactly.",
      writing_specs(),
      {"lut convert MBM_7.bin --kind approxtrain-32bit --out old/MBM_7.bin",
       "lut convert my8x8.bin --round nearest --out MINE_7.bin"},
      run_lut};
}

}  // namespace axfp::cli
