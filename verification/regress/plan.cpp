#include "verification/regress/plan.hpp"

#include <set>

#include "import/loader/design_loader.hpp"
#include "sim/engines/engine_plan.hpp"
#include "sim/netlist/datapath.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

class PlanLoader {
 public:
  PlanLoader(const fs::path& path, std::shared_ptr<const Hardware> rtl, const Context& context)
      : plan{path},
        context_{context},
        loader_{
            context,
            {.folder = path.parent_path(), .rtl = std::move(rtl), .dut_may_replace_rtl = true}} {}

  void take(const JobRequest& line) {
    const LoadedList list = loader_.load_all(
        line.designs, line.version == 1 ? DenormDefault::ftz : DenormDefault::by_format);
    if (line.expect && list.designs.size() > 1)
      throw InputError{"--expect needs one design in one mode, not a list"};
    for (const std::string& text : list.notes) note(line, text);
    for (const LoadedDesign& loaded : list.designs) add_jobs(line, loaded);
  }

  Plan plan;

 private:
  void note(const JobRequest& line, const std::string& text) {
    plan.notes.push_back(fmt::format("{}:{}: {}", plan.path.string(), line.line, text));
  }

  /// Says, once in a plan, that a default of version 1 is in use where the command line has
  /// another.
  void note_old_default(const JobRequest& line, const std::string& option) {
    if (!noted_defaults_.insert(option).second) return;
    note(line, fmt::format("a plan of version 1 defaults to {}; start it with 'axfp-plan {}' for "
                           "the command line's default",
                           option, PlanRequest::newest_version));
  }

  StimulusChoice stimulus_of(const JobRequest& line) {
    StimulusChoice choice =
        stimulus_choice(line.stimulus, line.reports_digest ? StimulusChoice{SpaceStimulus{}}
                                                           : default_verify_stimulus);
    auto* const random = std::get_if<RandomStimulus>(&choice);
    if (line.version == 1 && random != nullptr && !random->version) {
      random->version = 1;
      if (line.designs.line.unit->stimulus_version > 1)
        note_old_default(line, "--stimulus-version 1");
    }
    return choice;
  }

  void add_jobs(const JobRequest& line, const LoadedDesign& loaded) {
    Job job{.line = line.line,
            .design = loaded.design,
            .modes = line.reports_digest ? ModeSet{loaded.modes.base} : loaded.modes,
            .reports_digest = line.reports_digest,
            .expected_digest = line.expect.value()};
    if (flushes_by_old_default(line.designs.line.rounding, job.design, job.modes))
      note_old_default(line, "--denorm ftz");
    if (line.proves) return add_proof(line, job);
    const std::vector<GeneratedStimulus> parts =
        parts_of(stimulus_of(line), job.design, job.modes, max_planned_space_bits);
    job.stimulus = describe(parts);
    for (const GeneratedStimulus& part : parts) {
      for (const Stimulus& pass : passes_of(part.stimulus))
        job.segments.push_back({pass, part.range});
    }

    const std::vector<EngineChoice> named = line.engines.chosen();
    EngineRequest request{job.reports_digest ? Work::digest_job : Work::verify_job};
    for (const EngineChoice choice : named) request.named.push_back(choice.here());
    const std::vector<EngineKind> engines = plan_engines(request, job.design, context_).engines;
    for (std::size_t k = 0; k < engines.size(); ++k) {
      job.engine = engines[k];
      job.engine_name = named.empty() ? to_string(engines[k]) : to_string(named[k]);
      add(job);
    }
  }

  void add_proof(const JobRequest& line, Job& job) {
    require_specified(job.design);
    require_netlist(job.design);
    const GeneratedStimulus sample = parts_of(sample_before_proof, job.design, job.modes).back();
    job.segments = {{sample.stimulus, sample.range}};
    job.stimulus = "a proof for every input";
    job.engine = EngineKind::netlist_cpu;
    job.engine_name = "prove";
    job.proof = line.time.settings();
    add(job);
  }

  void add(const Job& job) {
    for (const Segment& segment : job.segments) blocks_ += segment.block_count();
    if (blocks_ > Plan::max_blocks) {
      throw InputError{"the plan has more than {} blocks of up to 2^34 operations: use --range",
                       with_commas(Plan::max_blocks)};
    }
    require_below_max_jobs(plan.jobs.size());
    plan.jobs.push_back(job);
  }

  const Context& context_;
  DesignLoader loader_;
  std::set<std::string> noted_defaults_;
  std::uint64_t blocks_ = 0;
};

}  // namespace

fs::path find_plan(const std::string& name, const Context& context) {
  std::error_code ignored;
  if (fs::exists(name, ignored) && !fs::is_directory(name, ignored)) return name;
  if (const auto shipped = context.find_shipped("share/axfp/plans/" + name + ".plan"))
    return *shipped;
  if (name == "smoke" || name == "full") {
    throw ToolError{"the plan {} is missing: copy share/ along with the program", name};
  }
  throw InputError{"there is no plan '{}': name a file, smoke or full", name};
}

Plan load_plan(const PlanRequest& request, const Context& context,
               std::shared_ptr<const Hardware> rtl) {
  PlanLoader loader{request.path, std::move(rtl), context};
  for (const JobRequest& line : request.lines) {
    try {
      loader.take(line);
    } catch (const std::invalid_argument& error) {
      throw InputError{"{}:{}: {}", request.path.string(), line.line, error.what()};
    }
  }
  return std::move(loader.plan);
}

}  // namespace axfp
