#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/explain.hpp"
#include "luts/generate.hpp"
#include "luts/table_error.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp::cli {
namespace {

constexpr OptionSpec out_option{"out", "FILE", "the table to write; name it ANYTHING_<M>.bin"};
constexpr OptionSpec kind_option{"kind", "KIND",
                                 "approxtrain (default), approxtrain-32bit or tfapprox"};
constexpr OptionSpec input_mant_option{"mant", "M", "the table's M, if its name does not give it"};

std::string input_path(const Options& options) {
  refuse_words_after(options, options.has("lut") ? 0 : 1);
  if (const auto path = options.text("lut")) return *path;
  if (options.positionals().empty()) throw InputError{"name the table file to read"};
  return options.positionals().front();
}

TableFile read_input(const Options& options) {
  return read_table(input_path(options), options.small_number("mant", 1, Table::max_mant));
}

TableKind read_kind(const Options& options) {
  return parse_table_kind(options.text("kind").value_or("approxtrain"));
}

void write_table(const fs::path& path, const TableFile& file) {
  const int mant = file.table.mant();
  std::string bytes;
  try {
    bytes = encode_table(file);
  } catch (const InputError& error) {
    throw InputError{"{} is not written: {}", path.string(), error.what()};
  }
  if (file.kind != TableKind::tfapprox) {
    const std::optional<int> named = mant_in_name(path);
    if (named && named != mant) {
      throw InputError{"the name {} says M = {}, but the table has M = {}", path.string(), *named,
                       mant};
    }
    if (!named)
      notice(fmt::format("the name does not give M, so reading it needs --mant {}", mant));
  }
  write_file(path, bytes);
  fmt::print("{}: {}, M = {}, {}\n", path.string(), to_string(file.kind), mant,
             counted(bytes.size(), "byte"));
}

ExitStatus make(const Invocation& invocation) {
  const Options& options = invocation.options;
  refuse_words_after(options, 0);
  const fs::path out = options.required("out");
  const TableKind kind = read_kind(options);
  std::optional<int> mant = options.small_number("mant", 1, Table::max_mant);
  if (!mant) mant = kind == TableKind::tfapprox ? 7 : mant_in_name(out);
  if (!mant) throw InputError{"M is unknown: give it with --mant"};
  require_mant_fits(kind, *mant);
  write_table(out, as_file(tabulate({parse_core(options.required("core")), *mant}), kind));
  return agreed;
}

ExitStatus convert(const Invocation& invocation) {
  const Options& options = invocation.options;
  const fs::path out = options.required("out");
  const TableKind kind = read_kind(options);
  const TableFile input = read_input(options);
  write_table(out, input.kind == kind ? input : as_file(input.table, kind));
  if (input.kind == TableKind::tfapprox && kind != TableKind::tfapprox) {
    notice("only the entries for operands of 128 and more were kept: a unit reads no others");
  }
  return agreed;
}

std::string equal_core(const Table& table) {
  for (const CoreKind kind : built_in_cores) {
    try {
      if (tabulate({kind, table.mant()}) == table) return std::string{to_string(kind)};
    } catch (const InputError&) {
      continue;  // A core that fits no table is not this one.
    }
  }
  return "none";
}

ExitStatus info(const Invocation& invocation) {
  const TableFile file = read_input(invocation.options);
  const TableError error = measure_error(file.table);
  std::string text = input_path(invocation.options) + '\n';
  text += row("kind", to_string(file.kind));
  text += row("M", std::to_string(file.table.mant()));
  text += row("entries",
              fmt::format("{}, of which {} are exact", with_commas(file.table.products().size()),
                          with_commas(error.exact_entries)));
  text += row("commutes", error.commutes ? "yes" : "no");
  text += row("built-in", equal_core(file.table));
  text += "Relative error of P against the exact product, over all entries:\n";
  text += row("bias", fmt::format("{:+.6f}", error.bias));
  text += row("mred", fmt::format("{:.6f}", error.mred));
  text += row("max_rel", fmt::format("{:.6f} at (i = {}, j = {})", error.max_rel, error.worst_i,
                                     error.worst_j));
  fmt::print("{}", text);
  return agreed;
}

constexpr OptionSpec lut_option{"lut", "FILE", "the same as FILE"};

}  // namespace

Command lut_make_command() {
  return {"lut make",
          "write a built-in core as a table",
          {"lut make --core CORE --mant M --out FILE [--kind KIND]"},
          "Writes every product of a core. Refuses if the kind of table can't hold one exactly.",
          {{"core", "CORE", "exact, acc, drum, mitchell, mbm or lmul"},
           {"mant", "M", "fraction bits of each operand (default: from the file's name)"},
           out_option,
           kind_option},
          {"lut make --core mbm --mant 7 --out MBM_7.bin",
           "lut make --core drum --kind tfapprox --out drum8.bin"},
          make};
}

Command lut_info_command() {
  return {"lut info",
          "show a table's kind, M and error",
          {"lut info FILE [--mant M]"},
          "Checks a table, and shows its kind, its M and the relative error of its products.",
          {input_mant_option, lut_option},
          {"lut info MBM_7.bin", "lut info table.bin --mant 5"},
          info};
}

Command lut_convert_command() {
  return {
      "lut convert",
      "write a table in another kind",
      {"lut convert FILE --out FILE [--kind KIND] [--mant M]"},
      "Writes the same products in another kind of table. Refuses if that can't hold one exactly.",
      {out_option, kind_option, input_mant_option, lut_option},
      {"lut convert MBM_7.bin --kind approxtrain-32bit --out old/MBM_7.bin"},
      convert};
}

}  // namespace axfp::cli
