#include "cli/command.hpp"
#include "cli/lut_source.hpp"
#include "luts/generate.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/outputs.hpp"
#include "support/text.hpp"

namespace axfp::cli {
namespace {

bool is_approxtrain(TableKind kind) {
  return kind == TableKind::approxtrain || kind == TableKind::approxtrain_32bit;
}

TableKind read_kind(const Options& options, const fs::path& out) {
  const std::string ending = lower_case(out.extension().string());
  const TableKind kind = parse_table_kind(
      options.text("kind").value_or(ending == ".npy"                       ? "npy"
                                    : ending == ".hex" || ending == ".mem" ? "readmemh"
                                                                           : "approxtrain"));
  for (const char* option : {"round", "clamp"}) {
    if (!options.has(option) || is_approxtrain(kind)) continue;
    throw InputError{"--{} does not apply: a {} table holds every product exactly", option,
                     to_string(kind)};
  }
  return kind;
}

std::optional<Rounding> read_rounding(const Options& options) {
  const auto text = options.text("round");
  if (!text) return std::nullopt;
  if (text == "nearest" || text == "rne") return Rounding::nearest;
  if (text == "zero" || text == "rtz") return Rounding::zero;
  throw InputError{"--round takes nearest or zero, not '{}'", excerpt(*text)};
}

TableFile as_kind(const LutSource& source, TableKind kind, const Options& options,
                  const Context& context) {
  if (!source.table)
    throw InputError{"a table's limit is n = 12, and {} has n = {}", source.name,
                     source.integer->bits};
  require_mant_fits(kind, source.table->mant());
  if (source.integer && kind == TableKind::tfapprox) {
    return {
        kind, *source.table, {source.integer->products.begin(), source.integer->products.end()}};
  }
  if (!is_approxtrain(kind)) return as_file(*source.table, kind);
  Fitted fitted = fit_to_approxtrain(*source.table, read_rounding(options), options.has("clamp"));
  if (fitted.rounded + fitted.clamped > 0) {
    context.notice(fmt::format("of {} entries, {} were rounded and {} clamped",
                               with_commas(fitted.table.products().size()),
                               with_commas(fitted.rounded), with_commas(fitted.clamped)));
  }
  return as_file(std::move(fitted.table), kind);
}

void check_name(const fs::path& path, int mant, const Context& context) {
  const std::optional<int> named = mant_in_name(path);
  if (!named)
    return context.notice(
        fmt::format("the name does not give M, so reading it needs --mant {}", mant));
  if (named != mant)
    throw InputError{"its name says M = {}, but the table has M = {}", *named, mant};
}

ExitStatus run_lut(const Invocation& invocation) {
  const Options& options = invocation.options;
  const Context& context = invocation.context;
  const fs::path out = options.required("out");
  const TableKind kind = read_kind(options, out);
  std::vector<fs::path> inputs{options.positionals().begin(), options.positionals().end()};
  for (const char* input : {"core-rtl", "core-c", "lut"})
    inputs.emplace_back(options.text(input).value_or(""));
  refuse_overwriting("out", out, inputs);
  const LutSource source =
      read_lut_source(invocation, kind == TableKind::tfapprox ? 7 : mant_in_name(out));
  if (source.forms_differ)
    throw RtlError{out.string() + " is not written: name only the form that you mean"};
  std::string bytes;
  try {
    bytes = encode_table(as_kind(source, kind, options, context));
    if (is_approxtrain(kind)) check_name(out, source.table->mant(), context);
  } catch (const InputError& error) {
    throw InputError{"{} is not written: {}", out.string(), error.what()};
  }
  write_file(out, bytes);
  if (!source.integer && kind == TableKind::tfapprox) {
    context.notice(
        "the entries for operands below 128, which no unit reads, are the others scaled down");
  }
  if (source.integer && kind != TableKind::tfapprox) {
    context.notice(fmt::format(
        "only the entries for operands of {} and more were kept: a unit reads no others",
        1U << source.table->mant()));
  }
  fmt::print("{}: {}, M = {}, {}\n", out.string(), to_string(kind), source.table->mant(),
             counted(bytes.size(), "byte"));
  return agreed;
}

OptionSpecs writing_specs() {
  return join(
      {{{"out", "FILE", "the table to write; name an ApproxTrain one ANYTHING_<M>.bin"},
        {"kind", "KIND",
         "approxtrain (default), approxtrain-32bit, tfapprox, readmemh (.hex), npy"},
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
