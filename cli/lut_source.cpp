#include "cli/lut_source.hpp"

#include "cli/common_options.hpp"
#include "cores/loader.hpp"
#include "design/user_core.hpp"
#include "luts/generate.hpp"
#include "support/error.hpp"

namespace axfp::cli {

OptionSpecs lut_source_specs() {
  return join({{{"lut", "FILE", "a table; the same as FILE"},
                {"core", "CORE", core_names()},
                {"mant", "M", "fraction bits of each operand (default: from a file's name)"},
                {"swap-operands", "", "transpose it"}},
               user_core_specs(),
               {cache_option}});
}

LutSource read_lut_source(const Invocation& invocation, std::optional<int> usual_mant) {
  const Options& given = invocation.options;
  refuse_words_after(given, given.has("lut") ? 0 : 1);
  Options options = given;
  if (!given.positionals().empty()) options.set("lut", given.positionals().front());
  if (const auto core = read_user_core(options, make_core_loader(invocation.context))) {
    const IntegerCore& products = core->products;
    return {core->name,
            core->has_two_forms ? "your own core, as its second form has it" : "your own core",
            products.is_whole() ? std::optional{products.quarter()} : std::nullopt, products,
            core->forms_differ};
  }

  options.at_most_one_of({"core", "lut"});
  const std::optional<int> mant = options.small_number("mant", 1, Table::max_mant);
  if (const auto name = options.text("core")) {
    if (!mant && !usual_mant) throw InputError{"M is unknown: give it with --mant"};
    return {*name, "built in", tabulate({parse_core(*name), mant ? *mant : *usual_mant})};
  }
  if (!options.has("lut"))
    throw InputError{"name the table file to read, or --core, --core-rtl or --core-c"};

  const TableFile file = read_table(options.required("lut"), mant);
  const bool swaps = options.has("swap-operands");
  LutSource source{options.required("lut"), std::string{to_string(file.kind)},
                   swaps ? transposed(file.table) : file.table};
  if (file.kind != TableKind::tfapprox) return source;
  const IntegerCore whole{8, {file.integer_products.begin(), file.integer_products.end()}};
  source.integer = swaps ? whole.transposed() : whole;
  return source;
}

}  // namespace axfp::cli
