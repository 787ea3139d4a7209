#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/lut_source.hpp"
#include "reports/lut_report.hpp"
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
  LutWriteSettings settings{out, kind ? parse_table_kind(*kind) : kind_by_ending(out),
                            read_rounding(options), options.has("clamp")};
  validate(settings);
  return settings;
}

ExitStatus run_lut(const Invocation& invocation) {
  const Options options = lut_options(invocation);
  const Context& context = invocation.context;
  const LutWriteSettings settings = read_write_settings(options);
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
  return {"lut make",
          "write a core as a table",
          {"lut make --core CORE --mant M --out FILE [OPTION...]",
           "lut make --core-rtl FILE --out FILE [OPTION...]"},
          "Writes every product of a core. Refuses if the kind of table can't hold one exactly.",
          writing_specs(),
          {"lut make --core mbm --mant 7 --out MBM_7.bin",
           "lut make --core-rtl my8x8.v --kind tfapprox --out my8x8.bin"},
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
