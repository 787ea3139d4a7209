#include "verification/regress/plan_request.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "request/parser.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/line_words.hpp"

namespace axfp {
namespace {

int parse_plan_version(const std::string& text) {
  if (text != "1" && text != "2") {
    throw InputError{"this axfp reads plans up to version {}, not '{}'",
                     PlanRequest::newest_version, excerpt(text)};
  }
  return std::stoi(text);
}

JobRequest parse_job(const Words& words, std::uint64_t line, int version) {
  JobRequest job{line, version};
  RetiredOptions retired;
  const Words named = read_options(words, options_in(job, retired));
  if (named.size() < 2 ||
      (named.front() != "verify" && named.front() != "digest" && named.front() != "prove")) {
    throw InputError{
        "a job is verify, prove or digest, a unit and its options, such as 'verify mul --format "
        "fp16', "
        "not '{}'",
        excerpt(join_words(words))};
  }
  if (named.size() > 2)
    throw InputError{"unexpected '{}': a list has commas and no blanks", excerpt(named[2])};
  job.reports_digest = named.front() == "digest";
  if (job.expect && !job.reports_digest) throw InputError{"--expect applies only to digest"};
  job.proves = named.front() == "prove";
  if (job.time && !job.proves) throw InputError{"--time applies only to prove"};
  if (const AnyOption* option = first_given(job.stimulus, job.engines);
      option != nullptr && job.proves)
    throw InputError{"{} does not apply to prove", option->flag()};

  job.designs.line.unit = &parse_unit(named[1]);
  migrate(retired, job.designs.line);
  if (job.reports_digest) spell_out_all_directions(job.designs);
  return job;
}

/// The words of the line at `next`, and of those that continue it. Moves `next` past them.
Words take_continued_line(const Words& lines, std::size_t& next) {
  std::string joined;
  for (bool continues = true; continues && next < lines.size();) {
    joined += ' ' + boost::trim_copy(std::string{without_comment(lines[next++])});
    continues = joined.ends_with('\\');
    if (continues) joined.pop_back();
  }
  return split_words(joined);
}

}  // namespace

std::uint64_t DigestText::parse(const AnyOption& option, const std::string& text) {
  const auto digest = parse_digits(text, 16);
  if (!digest || text.size() != 16)
    throw InputError{"{} takes a digest of 16 hex digits, not '{}'", option.flag(), excerpt(text)};
  return *digest;
}

void require_below_max_jobs(std::size_t count) {
  if (count >= PlanRequest::max_jobs)
    throw InputError{"the plan has more than {} jobs", with_commas(PlanRequest::max_jobs)};
}

PlanRequest parse_plan(std::string text, const fs::path& path) {
  if (text.find('\0') != std::string::npos) {
    throw InputError{"{}: this is UTF-16 or binary; a plan is ASCII or UTF-8 text", path.string()};
  }
  boost::replace_all(text, "\r\n", "\n");
  std::replace(text.begin(), text.end(), '\r', '\n');
  boost::replace_all(text, "\xEF\xBB\xBF", "");

  PlanRequest plan{path};
  int version = 1;
  const Words lines = split(text, '\n');
  for (std::size_t next = 0; next < lines.size();) {
    const std::size_t line = next + 1;
    try {
      Words words = take_continued_line(lines, next);
      if (words.empty()) continue;
      // A command that was pasted from a shell has the program's name.
      if (fs::path{words.front()}.filename() == "axfp") words.erase(words.begin());
      if (words.size() == 2 && words.front() == "axfp-plan") {
        version = parse_plan_version(words.back());
        continue;
      }
      require_below_max_jobs(plan.lines.size());
      plan.lines.push_back(parse_job(words, line, version));
    } catch (const std::invalid_argument& error) {
      throw InputError{"{}:{}: {}", path.string(), line, error.what()};
    }
  }
  if (plan.lines.empty()) throw InputError{"{}: the plan has no jobs", path.string()};
  return plan;
}

}  // namespace axfp
