#include "verification/regress/plan.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <set>

#include "design/design_lists.hpp"
#include "design/rounding_options.hpp"
#include "design/stimulus_options.hpp"
#include "sim/netlist/datapath.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

using Words = std::vector<std::string>;

const OptionSpecs& job_option_specs() {
  static const OptionSpecs specs =
      join({design_option_specs(),
            generated_stimulus_specs(),
            {{"engines", "E,E..."}, {"engine", "E,E..."}, {"expect", "DIGEST"}}});
  return specs;
}

std::optional<std::uint64_t> expected_digest(const Options& options) {
  const auto text = options.text("expect");
  if (!text) return std::nullopt;
  const auto digest = parse_digits(*text, 16);
  if (!digest || text->size() != 16) {
    throw InputError{"--expect takes a digest of 16 hex digits, not '{}'", excerpt(*text)};
  }
  return digest;
}

class PlanReader {
 public:
  PlanReader(const fs::path& path, CodeLoader loader) : loader_{std::move(loader)} {
    plan.path = path;
  }

  void take(Words words, std::uint64_t line) {
    // A command that was pasted from a shell has the program's name.
    if (fs::path{words.front()}.filename() == "axfp") words.erase(words.begin());
    line_ = line;
    if (words.size() == 2 && words.front() == "axfp-plan") return take_version(words.back());

    Options options{words, job_option_specs()};
    const Words named = options.positionals();
    if (named.size() < 2 || (named.front() != "verify" && named.front() != "digest")) {
      throw InputError{
          "a job is verify or digest, a unit and its options, such as 'verify mul --format fp16'"};
    }
    if (named.size() > 2) {
      throw InputError{"unexpected '{}': a list has commas and no blanks", excerpt(named[2])};
    }
    Job job{.line = line,
            .reports_digest = named.front() == "digest",
            .expected_digest = expected_digest(options)};
    if (job.expected_digest && !job.reports_digest)
      throw InputError{"--expect applies only to digest"};

    if (job.reports_digest) spell_out_all_directions(options);
    const DesignList list =
        expand_lists(parse_unit(named[1]), options, plan.path.parent_path(), loader_,
                     version_ == 1 ? DenormDefault::ftz : DenormDefault::by_format);
    if (job.expected_digest && list.requests.size() > 1) {
      throw InputError{"--expect needs one design in one mode, not a list"};
    }
    for (const std::string& text : list.notes) note(text);
    for (const Request& request : list.requests) add_jobs(job, request, options);
  }

  Plan plan;

 private:
  void take_version(const std::string& text) {
    if (text != "1" && text != "2") {
      throw InputError{"this axfp reads plans up to version {}, not '{}'", Plan::newest_version,
                       excerpt(text)};
    }
    version_ = std::stoi(text);
  }

  void note(const std::string& text) {
    plan.notes.push_back(fmt::format("{}:{}: {}", plan.path.string(), line_, text));
  }

  /// Says, once in a plan, that a default of version 1 is in use where the command line has
  /// another.
  void note_old_default(const std::string& option) {
    if (!noted_defaults_.insert(option).second) return;
    note(
        fmt::format("a plan of version 1 defaults to {}; start it with 'axfp-plan {}' for the "
                    "command line's default",
                    option, Plan::newest_version));
  }

  StimulusChoice read_stimulus(const Job& job, const Options& options) {
    StimulusChoice choice = read_stimulus_choice(
        options, job.reports_digest ? StimulusChoice{SpaceStimulus{}} : default_verify_stimulus);
    auto* const random = std::get_if<RandomStimulus>(&choice);
    if (version_ == 1 && random != nullptr && !random->version) {
      random->version = 1;
      if (job.design.unit->stimulus_version > 1) note_old_default("--stimulus-version 1");
    }
    return choice;
  }

  void add_jobs(Job job, const Request& request, const Options& options) {
    job.design = request.design;
    job.modes = job.reports_digest ? ModeSet{request.modes.base} : request.modes;
    if (flushes_by_old_default(options, job.design, job.modes)) note_old_default("--denorm ftz");
    const std::vector<GeneratedStimulus> parts =
        parts_of(read_stimulus(job, options), job.design, job.modes, max_planned_space_bits);
    job.stimulus = describe(parts);
    for (const GeneratedStimulus& part : parts) {
      for (const Stimulus& pass : passes_of(part.stimulus))
        job.segments.push_back({pass, part.range});
    }

    options.at_most_one_of({"engines", "engine"});
    const auto names = options.text(options.has("engine") ? "engine" : "engines");
    for (const std::string& name :
         split(names.value_or(job.reports_digest && !job.design.dut ? "model" : "rtl"), ',')) {
      job.engine = parse_engine(job.engine_name = name);
      if (job.engine == EngineKind::gpu) {
        throw InputError{
            "gpu is what every job is checked against: name only the engines to check"};
      }
      if (!has_flags(job.engine))
        throw InputError{"a job's digest includes the flags, and {} has none: use verify", name};
      require_runs_core(job.engine, job.design.user_core.get());
      if (job.design.dut && !reads_rtl(job.engine))
        throw InputError{"{} would not run the --dut: name rtl or a netlist engine", name};
      if (is_netlist(job.engine)) require_netlist(job.design);
      add(job);
    }
  }

  void add(const Job& job) {
    for (const Segment& segment : job.segments) blocks_ += segment.block_count();
    if (blocks_ > Plan::max_blocks) {
      throw InputError{"the plan has more than {} blocks of up to 2^34 operations: use --range",
                       with_commas(Plan::max_blocks)};
    }
    if (plan.jobs.size() == Plan::max_jobs) {
      throw InputError{"the plan has more than {} jobs", with_commas(Plan::max_jobs)};
    }
    plan.jobs.push_back(job);
  }

  CodeLoader loader_;
  int version_ = 1;
  std::uint64_t line_ = 0;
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

Plan parse_plan(std::string text, const fs::path& path, const CodeLoader& loader) {
  if (text.find('\0') != std::string::npos) {
    throw InputError{"{}: this is UTF-16 or binary; a plan is ASCII or UTF-8 text", path.string()};
  }
  boost::replace_all(text, "\r\n", "\n");
  std::replace(text.begin(), text.end(), '\r', '\n');
  boost::replace_all(text, "\xEF\xBB\xBF", "");

  PlanReader reader{path, loader};
  const Words lines = split(text, '\n');
  for (std::size_t next = 0; next < lines.size();) {
    const std::size_t first = next + 1;
    try {
      std::string joined;
      for (bool continues = true; continues && next < lines.size();) {
        joined += ' ' + boost::trim_copy(std::string{without_comment(lines[next++])});
        continues = joined.ends_with('\\');
        if (continues) joined.pop_back();
      }
      if (Words words = split_words(joined); !words.empty()) reader.take(std::move(words), first);
    } catch (const std::invalid_argument& error) {
      throw InputError{"{}:{}: {}", path.string(), first, error.what()};
    }
  }
  if (reader.plan.jobs.empty()) throw InputError{"{}: the plan has no jobs", path.string()};
  return std::move(reader.plan);
}

}  // namespace axfp
