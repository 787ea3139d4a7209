#include "bench/harness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/dll/runtime_symbol_info.hpp>
#include <map>
#include <vector>

#include "import/loader/design_loader.hpp"
#include "request/parser.hpp"
#include "support/line_words.hpp"

namespace axfp::bench {
namespace {

struct Target {
  std::string name;
  std::string baseline;
  double ratio = 0;
  double rate = 0;
  double seconds = 0;
};

std::vector<Target> targets;

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

class Summary final : public benchmark::ConsoleReporter {
 public:
  Summary() : ConsoleReporter{OO_None} {}

  void ReportRuns(const std::vector<Run>& runs) override {
    ConsoleReporter::ReportRuns(runs);
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      const std::string& name = run.run_name.function_name;
      seconds_[name].push_back(run.real_accumulated_time / static_cast<double>(run.iterations));
      if (run.counters.contains("items_per_second")) {
        rates_[name].push_back(run.counters.at("items_per_second"));
      }
    }
  }

  void print() const {
    fmt::print("\nMedians against their targets:\n");
    for (const Target& target : targets) {
      if (seconds_.contains(target.name)) fmt::print("  {:<52}{}\n", target.name, judge(target));
    }
  }

 private:
  std::string judge(const Target& target) const {
    const auto verdict = [](bool met) { return met ? "met" : "MISSED"; };
    if (target.seconds > 0) {
      const double seconds = median(seconds_.at(target.name));
      return fmt::format("{:9.1f} ms   target {:g} ms: {}", seconds * 1e3, target.seconds * 1e3,
                         verdict(seconds <= target.seconds));
    }
    const double rate = median(rates_.at(target.name));
    const std::string text = fmt::format("{:9.1f} M/s  ", rate / 1e6);
    if (target.baseline.empty()) {
      return text +
             fmt::format("target {:g} M/s: {}", target.rate / 1e6, verdict(rate >= target.rate));
    }
    if (!rates_.contains(target.baseline))
      return text + "skipped: " + target.baseline + " did not run";
    const double baseline = median(rates_.at(target.baseline));
    return text +
           fmt::format("{:.2f} x {} ({:.1f} M/s)", rate / baseline, target.baseline,
                       baseline / 1e6) +
           (target.ratio == 0 ? ""
                              : fmt::format(", target {:g} x: {}", target.ratio,
                                            verdict(rate >= target.ratio * baseline)));
  }

  std::map<std::string, std::vector<double>> rates_;
  std::map<std::string, std::vector<double>> seconds_;
};

}  // namespace

const Context& context() {
  static const Context shared{
      .program = boost::dll::program_location().string(),
      .on_notice = [](std::string_view text) { fmt::print(stderr, "axfp: {}\n", text); }};
  return shared;
}

Design design_of(const std::string& words) {
  return DesignLoader{context()}.load(parse_design(split_words(words))).design;
}

benchmark::internal::Benchmark* measure(const std::string& name, const Body& body,
                                        bool times_itself) {
  auto* registered =
      benchmark::RegisterBenchmark(name.c_str(), body)->Unit(benchmark::kMillisecond);
  return times_itself ? registered->UseManualTime() : registered->UseRealTime();
}

void repeat(benchmark::State& state, const std::function<std::uint64_t()>& work) {
  std::uint64_t items = 0;
  while (state.KeepRunning()) items += work();
  state.SetItemsProcessed(static_cast<std::int64_t>(items));
}

void want_ratio(const std::string& name, const std::string& baseline, double ratio) {
  targets.push_back({.name = name, .baseline = baseline, .ratio = ratio});
}

void want_rate(const std::string& name, double items_per_second) {
  targets.push_back({.name = name, .rate = items_per_second});
}

void want_seconds(const std::string& name, double at_most) {
  targets.push_back({.name = name, .seconds = at_most});
}

}  // namespace axfp::bench

int main(int argc, char** argv) {
  using namespace axfp::bench;
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  try {
    register_cpu();
    register_rtl();
    register_netlists();
    register_systemc();
    register_gpu();
    register_matmul();
    register_commands();
    Summary summary;
    benchmark::RunSpecifiedBenchmarks(&summary);
    summary.print();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "axfp-bench: error: %s\n", error.what());
    return 3;
  }
  return 0;
}
