#include "analysis/search/comparison.hpp"

#include <set>

#include "import/loader/core_loader.hpp"
#include "support/parallel.hpp"

namespace axfp::search {
namespace {

Point point_like(Design design) {
  design.stages = 0;
  const Mode mode = default_mode(design);
  design.fixed_mode = mode;
  return {std::move(design), mode};
}

Point point_from(const CoreFiles& files, const Design& design, const Context& context) {
  CoreRequest request;
  request.code.rtl.set(files.verilog);
  request.code.c.set(files.c);
  auto core = load_user_core(request, CoreUse::in_a_unit, context);
  require_one_multiplier(core.get(), "there is no report");
  return point_with(std::move(core), design);
}

}  // namespace

RowSettings row_settings(const SearchSettings& settings) {
  return {.verify = settings.verifies,
          .cost = settings.cost,
          .operands = settings.operands,
          .sampling = sampling_of(settings)};
}

Point point_with(std::shared_ptr<const UserCore> core, Design design) {
  design.core = core->in_model();
  design.user_core = std::move(core);
  return point_like(std::move(design));
}

SweepResult compare_cores(const SearchResult& found, const SearchSettings& settings,
                          const Context& context) {
  context.notice(fmt::format("measuring {}", counted(found.cores.size(), "core")));
  std::vector<Point> points(found.cores.size());
  const Context quiet{context.program, context.cache};
  parallel_for(points.size(), context.jobs, [&](std::size_t number) {
    points[number] = point_from(found.cores[number], settings.design, quiet);
  });

  Design design = settings.design;
  if (design.user_core) points.push_back(point_like(design));
  design.user_core = nullptr;
  const int mant = std::min(design.core.mant(), design.format.fraction_bits);
  for (const CoreKind kind :
       {CoreKind::exact, CoreKind::drum, CoreKind::mitchell, CoreKind::mbm, CoreKind::lmul}) {
    for (const int bits : std::set{(mant + 1) / 2, mant}) {
      design.core = {kind, bits};
      points.push_back(point_like(design));
    }
  }

  SweepSettings sweep_settings{.grid = {std::move(points)},
                               .rows = row_settings(settings),
                               .folder = settings.folder,
                               .command = found.command,
                               .shared_words = settings.shared_words};
  return sweep(sweep_settings, context);
}

}  // namespace axfp::search
