#include "sweep/row.hpp"

#include <cstring>
#include <type_traits>

#include "design/dut.hpp"
#include "design/user_core.hpp"
#include "engines/tools_key.hpp"
#include "engines/users_rtl.hpp"
#include "sim/rtl_files.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "sweep/row_cost.hpp"
#include "verification/generated_source.hpp"
#include "verification/verify_job.hpp"

namespace axfp {
namespace {

/// A verdict or an error figure holds only for the program that found it, which also makes it safe
/// to store them as they lie in memory.
std::string key_of(const Point& point, const std::string& details, const Context& context) {
  const Table* table = point.design.core.table();
  const UserCore* user_core = point.design.user_core.get();
  return content_hash({context.program_identity(), shell_line(point_words(point)),
                       table != nullptr ? bytes_of(table->products()) : "",
                       user_core != nullptr ? user_core->identity : "", details});
}

struct VerificationFailed {};

bool rtl_agrees(const Design& design, const RowSettings& settings, const Context& context) {
  const auto shared = std::make_shared<const Design>(design);
  const ModeSet modes = live_modes(design);
  GeneratedSource source;
  source.add(shared, make_stimulus(design, Source::corners, modes), {0, design.unit->corner_count});
  source.add(shared, make_stimulus(design, Source::random, modes),
             {0, verified_random_count / design.summation.terms});
  CheckOptions options{{EngineKind::model, EngineKind::rtl}, context};
  options.engines.push_back(options.has(settings.error_engine(design))
                                ? golden_engine(design)
                                : settings.error_engine(design));
  return !run_verify(source, options).failure;
}

/// Only a pass is kept, so a failure is found again on every run.
Verified verify_row(const RowSettings& settings, const Context& context, const Row& row) {
  const std::string details = tools_key(row.point.design, EngineKind::rtl, context) +
                              std::string{to_string(settings.error_engine(row.point.design))};
  try {
    Cache{context.cache}.obtain(
        "verified/" + key_of(row.point, details, context),
        [](const fs::path& path) { return fs::exists(path); },
        [&](const fs::path& scratch) {
          if (!rtl_agrees(row.point.design, settings, context)) throw VerificationFailed{};
          write_sources({{"passed", describe(row.point.design) + '\n'}}, scratch);
          return scratch / "passed";
        });
    return Verified::yes;
  } catch (const VerificationFailed&) {
    return Verified::failed;
  } catch (const ToolError& error) {
    throw ToolError{"{}\n--no-verify skips the check of each row's RTL", error.what()};
  }
}

/// The `count` items that `find` returns, from the cache if they are there.
template <class Item, class Find>
std::vector<Item> cached_items(const Context& context, const std::string& name, std::size_t count,
                               Find find) {
  const std::size_t size = count * sizeof(Item);
  const auto is_whole = [&](const fs::path& path) {
    std::error_code ignored;
    return fs::file_size(path, ignored) == size;
  };
  const fs::path entry = Cache{context.cache}.obtain(name, is_whole, [&](const fs::path& scratch) {
    write_sources({{"items", std::string{bytes_of<Item>(find())}}}, scratch);
    return scratch / "items";
  });
  std::vector<Item> items(count);
  std::memcpy(items.data(), read_file(entry, size).data(), size);
  return items;
}

void measure(const RowSettings& settings, const Context& context, Row& row) {
  const Design& design = row.point.design;
  const Population population = settings.population(row.point);
  row.population = population.description;
  row.sampled = population.is_sampled();
  row.length = population.length;

  // The area is that of the user's RTL, so the error must be too.
  row.error_engine = design.dut || design.rtl ? fastest_rtl_engine(design, context)
                                              : settings.error_engine(design);
  const std::string details =
      fmt::format("{} {} {} {}", population.description, to_string(row.error_engine),
                  tools_key(design, row.error_engine, context),
                  settings.operands ? settings.operands->hash() : "");
  const std::string key = key_of(row.point, details, context);
  row.error.parts = cached_items<ErrorProfile::Part>(
      context, "errors/" + key, population.pieces.size(),
      [&] { return measure_population(row.error_engine, design, context, population).parts; });
  for (const ErrorProfile::Part& part : row.error.parts) row.error.total.merge(part.tally);

  const auto find_histogram = [&] {
    return std::vector{measure_histogram(row.error_engine, design, context, population)};
  };
  row.histogram = cached_items<ErrorHistogram>(context, "histograms/" + key, 1, find_histogram)[0];
}

}  // namespace

Population RowSettings::population(const Point& point) const {
  const auto& [design, mode] = point;
  return operands ? operands->population(design, mode, sampling)
                  : design.unit->population(design, mode, sampling);
}

std::string_view to_string(Verified verified) {
  return verified == Verified::yes ? "yes" : verified == Verified::skipped ? "no" : "failed";
}

double Row::comparable_area() const {
  const Design& design = point.design;
  return cost.value_or(Cost{}).area /
         (design.unit->makes_sums ? design.summation.terms * design.lanes : 1);
}

std::string Row::left_out() const {
  const ErrorTally& tally = error.total;
  std::string causes;
  for (const auto& [count, cause] :
       {std::pair{tally.overflowed, "overflowed"},
        {tally.flushed, "flushed"},
        {tally.nan, "NaN"},
        {tally.ignored, "ignored"},
        {tally.trivial, "with a zero or infinite operand in this format"}}) {
    if (count > 0)
      causes += fmt::format("{} {} {}", causes.empty() ? ":" : ",", with_commas(count), cause);
  }
  if (causes.empty()) return "";
  return fmt::format("its figures leave out {} of {}{}", with_commas(tally.apart()),
                     counted(tally.apart() + tally.measured, "result"), causes);
}

std::string Row::core_name() const {
  const Design& design = point.design;
  if (design.dut) return module_label(design.dut->settings.module);
  if (!design.unit->takes_core(design)) return "none";
  if (design.user_core) return design.user_core->name;
  if (design.core.table() != nullptr) return design.table_path.filename().string();
  return std::string{to_string(design.core.kind())};
}

Row make_row(const Point& point, const RowSettings& settings, const Context& context) {
  Row row{point};
  // A DUT is measured as itself, so there is nothing that it should agree with.
  if (settings.verify && !point.design.dut) row.verified = verify_row(settings, context, row);
  if (row.verified == Verified::failed) return row;
  measure(settings, context, row);
  if (settings.area) add_costs(row, settings, context);
  return row;
}

}  // namespace axfp
