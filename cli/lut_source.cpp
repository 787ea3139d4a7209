#include "cli/lut_source.hpp"

#include "cli/common_options.hpp"
#include "import/loader/loader.hpp"
#include "support/error.hpp"

namespace axfp::cli {

OptionSpecs lut_source_specs() {
  return join({{{"lut", "FILE", "a table; the same as FILE"},
                {"core", "CORE", core_names()},
                {"mant", "M", "fraction bits of each operand (default: from a file's name)"},
                {"swap-operands", "", "transpose it"}},
               user_core_specs(),
               {cache_option, jobs_option}});
}

Options lut_options(const Invocation& invocation) {
  Options options = invocation.options;
  refuse_words_after(options, options.has("lut") ? 0 : 1);
  if (!options.positionals().empty()) options.set("lut", options.positionals().front());
  return options;
}

LutSource read_lut_source(const Options& options, const Context& context,
                          std::optional<int> usual_mant) {
  if (const auto core = read_user_core(options, make_core_loader(context, CoreUse::by_itself)))
    return source_of(*core);

  options.at_most_one_of({"core", "lut"});
  const std::optional<int> mant = options.small_number("mant", 1, Table::max_mant);
  if (const auto name = options.text("core")) {
    if (!mant && !usual_mant) throw InputError{"M is unknown: give it with --mant"};
    return source_of(Core{parse_core(*name), mant ? *mant : *usual_mant});
  }
  if (!options.has("lut"))
    throw InputError{"name the table file to read, or --core, --core-rtl or --core-c"};
  return source_of(
      {options.required("lut"), mant, options.has("signed"), options.has("swap-operands")},
      context);
}

}  // namespace axfp::cli
