// axfp lut make and axfp lut convert: write a core, a table or a whole multiplier as a table.
#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/lut_source.hpp"
#include "cli/reports/lut_report.hpp"
#include "import/loader/design_loader.hpp"
#include "import/loader/dut_loader.hpp"
#include "support/error.hpp"

namespace axfp::cli {
namespace {

struct LutConvertRequest {
  OutOption out{"FILE", "the table to write; name an ApproxTrain one ANYTHING_<M>.bin"};
  Option<ParsedBy<parse_table_kind>> kind{
      "kind", "KIND",
      "approxtrain (default), approxtrain-32bit, tfapprox, readmemh (.hex), npy or npy-integer"};
  RoundOption round{"nearest or zero: round what ApproxTrain's kinds can't hold"};
  Switch clamp{"clamp", "move products outside their range, [1, 4), to its ends"};
  CoreRequest source = blank_lut_source();
  CacheOption cache;
  JobsOption jobs;

  void complete(const Words& positionals) {
    take_table_file(source, positionals);
    require_given(out);
  }
  bool operator==(const LutConvertRequest&) const = default;
};

/// For a table of a whole floating-point multiplier's results.
struct LutDutOptions {
  DutOptions dut;
  FormatOption format{"of the DUT's operands"};
  OutFormatOption out_format{"of its result (default: the same)"};
  DenormOption denorm{"ftz or allow, as for verify; --round is then its direction too"};
  EngineOption engine{"rtl or a netlist engine (default: the fastest)"};

  bool operator==(const LutDutOptions&) const = default;
};

struct LutMakeRequest {
  LutConvertRequest table;
  LutDutOptions unit;

  void complete(const Words& positionals) {
    table.complete(positionals);
    const AnyOption& dut = unit.dut.file;
    if (const AnyOption* option = first_given(unit)) require_beside(*option, dut);
    const auto& [core, code, module] = table.source;
    if (const AnyOption* other =
            first_given(core.name, core.lut, code.rtl, code.c, core.swap_operands))
      at_most_one_of(dut, *other);
    require_beside(dut, unit.format);
  }
  bool operator==(const LutMakeRequest&) const = default;
};

/// The direction of --round, if ApproxTrain's kinds can be rounded in it.
std::optional<Rounding> table_rounding(const RoundOption& round) {
  if (round.is(Rounding::nearest) || round.is(Rounding::zero)) return round.direction();
  return std::nullopt;
}

LutWriteSettings write_settings(const LutConvertRequest& request,
                                std::optional<Rounding> rounding) {
  const LutWriteSettings settings{
      .path = *request.out,
      .kind = request.kind ? *request.kind : kind_by_ending(*request.out),
      .rounding = rounding,
      .clamps = bool{request.clamp}};
  validate(settings);
  return settings;
}

ExitStatus run_lut_convert(const LutConvertRequest& request, const Invocation& invocation) {
  const std::optional<Rounding> rounding = table_rounding(request.round);
  if (request.round && !rounding)
    throw InputError{"--round takes nearest or zero, not '{}'", request.round.text()};
  const LutWriteSettings settings = write_settings(request, rounding);
  const Context& context = invocation.context;
  const LutSource source = load_lut_source(request.source, context, suggested_mant(settings));
  fmt::print("{}", reports::written_lut_text(settings, write_lut(source, settings, context)));
  return agreed;
}

/// The multiplier that the DUT should be.
DesignRequest multiplier_request(const LutMakeRequest& request, std::optional<int> usual_mant) {
  const auto& [core, code, module] = request.table.source;
  DesignRequest design{.unit = &parse_unit("mul"),
                       .format = request.unit.format,
                       .out_format = request.unit.out_format,
                       .core = core,
                       .rounding = {.round = request.table.round, .denorm = request.unit.denorm},
                       .code = code,
                       .module = module,
                       .dut = request.unit.dut};
  if (usual_mant) design.core.mant.set_if_absent(*usual_mant);
  return design;
}

ExitStatus run_lut_make(const LutMakeRequest& request, const Invocation& invocation) {
  if (!request.unit.dut.file) return run_lut_convert(request.table, invocation);
  const Context& context = invocation.context;
  LutWriteSettings settings = write_settings(request.table, std::nullopt);
  const auto [design, modes] =
      DesignLoader{context}.load(multiplier_request(request, suggested_mant(settings)));
  if (is_approxtrain(settings.kind)) settings.rounding = table_rounding(request.table.round);

  const DutTableSettings extraction{restricted_to_modes(design, {modes.base}, context), modes.base,
                                    request.unit.engine.here()};
  const auto [source, engine] = extract_table(extraction, context);
  const WrittenLut lut = write_lut(source, settings, context);
  fmt::print("{}", reports::written_lut_text(settings, lut));
  fmt::print("{}",
             reports::fidelity_text(compare_with_dut(lut.table, extraction, engine, context)));
  return agreed;
}

}  // namespace

Command lut_make_command() {
  return {
      {"lut make",
       "write a core as a table",
       {"lut make --core CORE --mant M --out FILE [OPTION...]",
        "lut make --core-rtl FILE --out FILE [OPTION...]",
        "lut make --dut FILE --format FORMAT --out FILE [OPTION...]"},
       "Writes every product of a core. Refuses if the kind of table can't hold one exactly.\n"
       "From a whole multiplier it takes the results on operands in [1, 2), and then says on how\n"
       "many inputs a unit with that table differs from it.",
       {"lut make --core mbm --mant 7 --out MBM_7.bin",
        "lut make --core-rtl my8x8.v --kind tfapprox --out my8x8.bin",
        "lut make --dut my_mul.v --format bf16 --out MINE_7.bin"}},
      run_lut_make};
}

Command lut_convert_command() {
  return {
      {"lut convert",
       "write a table in another kind",
       {"lut convert FILE --out FILE [OPTION...]"},
       "Writes the same products in another kind of table. Refuses if that can't hold one exactly.",
       {"lut convert MBM_7.bin --kind approxtrain-32bit --out old/MBM_7.bin",
        "lut convert my8x8.bin --round nearest --out MINE_7.bin"}},
      run_lut_convert};
}

}  // namespace axfp::cli
