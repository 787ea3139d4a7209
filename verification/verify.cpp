#include "verification/verify.hpp"

#include <algorithm>

#include "design/user_core.hpp"
#include "sim/netlist/datapath.hpp"
#include "support/error.hpp"

namespace axfp {
namespace {

CheckOptions check_options(const VerifySettings& settings, const OpenWorkload& work,
                           const Context& context) {
  CheckOptions check{{}, context, settings.any_nan, settings.any_latency};
  for (const EngineKind kind : settings.engines) {
    if (check.has(kind)) throw InputError{"--engines names {} twice", to_string(kind)};
    check.engines.push_back(kind);
  }
  const bool is_wide = work.user_core && work.user_core->wide;
  const EngineKind golden = is_wide ? EngineKind::cpu : golden_engine();
  if (check.engines.empty()) {
    check.engines = {EngineKind::model, EngineKind::rtl, golden};
    if (is_wide && work.user_core->verilog.empty()) std::erase(check.engines, EngineKind::rtl);
  }
  if (check.engines.size() == 1 && !work.file) {
    if (check.has_netlist())
      check.engines.push_back(is_wide ? golden : reference_beside(check.engines.front()));
    if (check.has(EngineKind::systemc)) check.engines.push_back(golden);
  }
  if (check.any_nan && !work.file) throw InputError{"--nan applies only to --vectors"};
  if (check.any_latency && !check.has(EngineKind::rtl)) {
    throw InputError{"--any-latency applies only to the rtl engine, which this run does not use"};
  }
  if (check.engines.size() < 2 && !work.file) {
    throw InputError{"one engine has nothing to be compared with: name two, or give --vectors"};
  }
  for (const EngineKind kind : check.engines) require_runs_core(kind, work.user_core.get());
  require_usable(check.engines, work.has_users_rtl);
  return check;
}

/// Verilator does a few million operations a second.
void suggest_netlist(const OpenWorkload& work, const CheckOptions& check) {
  constexpr double long_run = 1 << 27;
  const auto fits = [](const GeneratedPart& generated) { return has_netlist(*generated.design); };
  if (!check.has(EngineKind::rtl) || work.source->size() < long_run ||
      !std::all_of(work.parts.begin(), work.parts.end(), fits)) {
    return;
  }
  check.context.notice(fmt::format(
      "this is a long run for Verilator; '--engine {}' checks the datapath on the same operations "
      "much faster",
      to_string(netlist_engine())));
}

VerifyOutcome check_workload(const OpenWorkload& work, const CheckOptions& check) {
  const bool lacks_verilator = check.has_netlist() && !check.has(EngineKind::rtl);
  if (lacks_verilator && check.engines.size() == 2 && check.coverage == nullptr &&
      !work.parts.empty()) {
    return run_comparison(work.parts, check);
  }
  VerifyOutcome outcome = run_verify(*work.source, check);
  if (lacks_verilator && outcome.failure) {
    outcome.failure = replay(only_operation(*outcome.failure), check);
  }
  return outcome;
}

}  // namespace

VerifyResult verify(const VerifySettings& settings, const Context& context) {
  const OpenWorkload work = open_workload(settings.workload, VectorSource::Need::results, context);
  VerifyResult result{
      {}, check_options(settings, work, context), work.description, work.file, work.user_core};

  CheckOptions check = result.options;
  std::optional<Coverage> coverage;
  if (settings.coverage_folder) {
    claim_coverage_files(*settings.coverage_folder);
    check.coverage = &coverage.emplace();
  }
  suggest_netlist(work, check);
  result.outcome = check_workload(work, check);

  if (coverage)
    result.coverage =
        write_coverage(*coverage, check.has(EngineKind::rtl), *settings.coverage_folder, context);
  if (result.outcome.failure) {
    result.diagnosis = diagnose(*result.outcome.failure, check, settings.mismatch_folder);
  } else {
    require_one_multiplier(work.user_core.get(),
                           "the engines agreed on this stimulus, but that is no pass");
  }
  return result;
}

}  // namespace axfp
