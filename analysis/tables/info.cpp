#include "analysis/tables/info.hpp"

#include "luts/generate.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

std::optional<CoreKind> equal_core(const Table& table) {
  for (const CoreKind kind : built_in_cores) {
    try {
      if (tabulate({kind, table.mant()}) == table) return kind;
    } catch (const InputError&) {
      continue;  // A core that fits no table is not this one.
    }
  }
  return std::nullopt;
}

}  // namespace

LutInfo measure_lut(const LutSource& source, const LutInfoSettings& settings,
                    const Context& context) {
  LutInfo info;
  if (source.table) {
    info.table = measure_error(*source.table);
    info.equal_core = equal_core(*source.table);
  }
  if (!source.integer) return info;

  const auto pairs_of = [&](const IntegerMultiplier& multiplier, Pairs which) {
    return PairSet::whole_or_uniform(multiplier.shape(), which,
                                     settings.samples.value_or(LutInfoSettings::usual_limit),
                                     settings.samples.value_or(LutInfoSettings::usual_samples));
  };
  const PairSet all = pairs_of(*source.integer, Pairs::all);
  if (constexpr std::uint64_t long_run = 1 << 29; !settings.samples && all.size() > long_run) {
    context.notice(
        fmt::format("measuring all {}; --samples N is quicker", counted(all.size(), "pair")));
  }
  info.all_pairs = measure_error(*source.integer, all, context);
  try {
    const SharedMultiplier in_unit = on_significands(source.integer, source.name);
    info.used_pairs = measure_error(*in_unit, pairs_of(*in_unit, Pairs::used), context);
  } catch (const ProductOutOfRange& error) {
    context.notice(fmt::format("warning: {}", error.what()));
  }
  return info;
}

}  // namespace axfp
