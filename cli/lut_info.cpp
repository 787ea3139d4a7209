#include <cmath>

#include "cli/command.hpp"
#include "cli/lut_source.hpp"
#include "luts/generate.hpp"
#include "luts/table_error.hpp"
#include "reports/explain.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp::cli {
namespace {

using reports::row;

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

std::string table_rows(const Table& table) {
  const TableError error = measure_error(table);
  std::string text = row("M", std::to_string(table.mant()));
  text +=
      row("entries", fmt::format("{}, of which {} are exact", with_commas(table.products().size()),
                                 with_commas(error.exact_entries)));
  text += row("commutes", error.commutes ? "yes" : "no");
  text += row("built-in", equal_core(table));
  text += "Relative error of P against the exact product, over all entries:\n";
  text += row("bias", fmt::format("{:+.6f}", error.bias));
  text += row("mred", fmt::format("{:.6f}", error.mred));
  text += row("max_rel", fmt::format("{:.6f} at (i = {}, j = {})", error.max_rel, error.worst_i,
                                     error.worst_j));
  return text;
}

std::string integer_rows(const IntegerCore& core, Pairs pairs) {
  const IntegerError error = measure_error(core, pairs);
  const double percent = 100 / std::ldexp(1.0, 2 * core.bits);
  std::string text =
      fmt::format("As an integer multiplier, {0} x {0}, over {1} {2}{3}:\n", core.bits,
                  core.is_whole() ? "all" : "a sample of", counted(error.pairs, "pair"),
                  pairs == Pairs::all ? "" : " that a floating-point unit uses");
  text += row("MAE", fmt::format("{:.2f} ({:.4g}% of 4^n)", error.mean_absolute,
                                 error.mean_absolute * percent));
  text += row("WCE", fmt::format("{} ({:.4g}% of 4^n)", error.worst,
                                 static_cast<double>(error.worst) * percent));
  text += row("MSE", fmt::format("{:.1f}", error.mean_square));
  text += row("EP", fmt::format("{:.2f}%", 100 * error.probability));
  text += row("MRE", fmt::format("{:.4g}%", 100 * error.mean_relative));
  return text + row("WCRE", fmt::format("{:.4g}%", 100 * error.worst_relative));
}

ExitStatus run_lut_info(const Invocation& invocation) {
  const LutSource source = read_lut_source(invocation);
  std::string text = source.name + '\n' + row("kind", source.kind);
  if (source.table) text += table_rows(*source.table);
  if (source.integer)
    text += integer_rows(*source.integer, Pairs::all) +
            integer_rows(*source.integer, Pairs::top_quarter);
  fmt::print("{}", text);
  return source.forms_differ ? mismatched : agreed;
}

}  // namespace

Command lut_info_command() {
  return {
      "lut info",
      "show the kind, M and error of a table or of your own core",
      {"lut info FILE [OPTION...]", "lut info --core-rtl FILE [--core-c FILE] [OPTION...]"},
      "Shows the relative error of the products. For an integer multiplier it also shows the mean\n"
      "and worst absolute error, the mean square error, the error probability, and the mean and\n"
      "worst relative error. With two forms it says whether they agree.",
      lut_source_specs(),
      {"lut info MBM_7.bin", "lut info --core-rtl my8x8.v --core-c my8x8.c"},
      run_lut_info};
}

}  // namespace axfp::cli
