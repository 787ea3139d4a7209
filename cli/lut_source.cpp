#include "cli/lut_source.hpp"

#include "import/loader/core_loader.hpp"
#include "request/parser.hpp"
#include "support/error.hpp"

namespace axfp::cli {

CoreRequest blank_lut_source() {
  return {{CoreOption{"{}"},
           MantOption{"fraction bits of each operand (default: from a file's name)"},
           LutOption{"a table; the same as FILE"}, SwapOption{"transpose it"}}};
}

void take_table_file(CoreRequest& source, const Words& positionals) {
  refuse_words_after(positionals, source.core.lut ? 0 : 1);
  if (!positionals.empty()) source.core.lut.set(positionals.front());
}

LutSource load_lut_source(const CoreRequest& source, const Context& context,
                          std::optional<int> usual_mant) {
  if (const auto loaded = load_user_core(source, CoreUse::by_itself, context))
    return source_of(*loaded);

  const CoreOptions& core = source.core;
  require_at_most(core.mant, Table::max_mant);
  if (core.name) {
    if (!core.mant && !usual_mant) throw InputError{"M is unknown: give it with --mant"};
    return source_of(Core{parse_core(*core.name), core.mant ? *core.mant : *usual_mant});
  }
  if (!core.lut) throw InputError{"name the table file to read, or --core, --core-rtl or --core-c"};
  return source_of(
      {*core.lut, core.mant.value(), bool{source.code.is_signed}, bool{core.swap_operands}},
      context);
}

}  // namespace axfp::cli
