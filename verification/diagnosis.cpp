#include "verification/diagnosis.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/model_engine.hpp"
#include "sim/vcd_reader.hpp"
#include "sim/waveform.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "verification/packed_words.hpp"
#include "verification/vector_line.hpp"

namespace axfp {
namespace {

constexpr std::size_t margin_clocks = 8;

/// The tag of the packet that has the mismatch's operation.
std::uint64_t tag_of(const Traffic& traffic, const Mismatch& mismatch) {
  if (traffic.lanes == 1) return tag_at(mismatch.position);
  const auto slot = std::find(traffic.origins.begin(), traffic.origins.end(), mismatch.position);
  return tag_at((slot - traffic.origins.begin()) / traffic.lanes);
}

/// From shortly before the operation was first offered until shortly after the mismatch.
void choose_clocks(const Traffic& traffic, const Mismatch& mismatch, Recording& recording) {
  const std::uint64_t tag = tag_of(traffic, mismatch);
  const std::size_t final_clock = traffic.clocks() - 1;
  const auto in = [&](std::size_t clock) { return traffic.inputs[clock * traffic.lanes]; };
  const auto out = [&](std::size_t clock) { return traffic.outputs[clock * traffic.lanes]; };
  std::size_t first = 0;
  while (first < final_clock && !(in(first).valid && in(first).tag == tag)) ++first;
  std::size_t last = first;
  while (last < final_clock && !(result_is_taken(in(last), out(last)) && out(last).tag == tag))
    ++last;
  if (mismatch.port) {
    last = mismatch.port->clock;
    first = std::min(first, last);
  }
  recording.first_clock = first - std::min(first, margin_clocks);
  recording.last_clock = std::min(last + margin_clocks, final_clock);
}

class StageComparer {
 public:
  StageComparer(const Failure& failure, std::uint64_t tag, Recording& recording)
      : failure_{failure},
        tag_{tag},
        scope_{"TOP." + lane_scope(*failure.block.design, failure.mismatch.lane)},
        recording_{recording},
        vcd_{recording.waveform} {}

  /// A wrong result is traced through its own operation's fields, a wrong port through every
  /// stage's valid bit and tag.
  void compare(const StageProbes& probes, std::size_t clock) {
    std::vector<std::pair<std::string, std::uint64_t>> signals;
    if (failure_.mismatch.port) {
      signals.emplace_back(fmt::format("{}_valid", probes.stage), probes.valid);
      if (probes.valid) signals.emplace_back(fmt::format("{}_q.tag", probes.stage), probes.tag);
    } else if (probes.valid && probes.tag == tag_) {
      for (const Probe& field : probes.fields) {
        signals.emplace_back(fmt::format("{}_q.{}", probes.stage, field.name), field.value);
      }
    }

    StageDifference difference{std::string{probes.stage}, clock, {}};
    for (const auto& [signal, value] : signals) {
      const auto rtl = vcd_.sample(scope_ + signal, clock * nanoseconds_per_clock);
      recording_.missing_probes += rtl ? 0 : 1;
      if (!rtl) continue;
      const std::uint64_t model = value & UINT64_MAX >> (64 - rtl->width);
      if (model != rtl->value) difference.fields.push_back({signal, model, rtl->value});
    }
    if (!difference.fields.empty() && !recording_.first_difference) {
      recording_.first_difference = std::move(difference);
    }
  }

 private:
  const Failure& failure_;
  std::uint64_t tag_;
  std::string scope_;
  Recording& recording_;
  VcdFile vcd_;
};

/// Generated operations get the model's results as their expected ones.
std::string as_vector_file(const Block& block) {
  std::vector<Result> results(block.operations.size());
  make_model_engine(*block.design)->evaluate(block.operations, results);
  std::string text;
  for (std::size_t k = 0; k < results.size(); ++k) {
    const Operation& operation = block.operations[k];
    if (k == 0 || operation.mode != block.operations[k - 1].mode) {
      text += format_directive(*block.design, operation.mode) + '\n';
    }
    const Expectation expected = block.expected.empty() ? Expectation{} : block.expected[k];
    const Result result{expected.bits.value_or(results[k].bits),
                        expected.flags.value_or(results[k].flags)};
    text += format_case(*block.design, operation, result) + '\n';
  }
  return text;
}

}  // namespace

Block only_operation(const Failure& failure) {
  const Block& block = failure.block;
  Block single{0, block.design, {block.operations[failure.mismatch.position]}};
  if (!block.expected.empty()) single.expected = {block.expected[failure.mismatch.position]};
  return single;
}

Failure replay(const Block& block, const CheckOptions& options) {
  const auto attempt = [&](const CheckOptions& with) {
    return Scoreboard{*block.design, with}.check(block).first;
  };
  std::optional<Mismatch> mismatch;
  if (options.has_netlist() && !options.has(EngineKind::rtl)) {
    CheckOptions simulated = options;
    simulated.engines.insert(simulated.engines.begin(), EngineKind::rtl);
    if (!options.has(EngineKind::model)) {
      simulated.engines.insert(simulated.engines.begin(), EngineKind::model);
    }
    try {
      mismatch = attempt(simulated);
    } catch (const std::exception& error) {
      notice(fmt::format("the replay in Verilator is skipped: {}", error.what()));
    }
  }
  // A fault in the handshake would hide the result that the netlist got wrong.
  if (!mismatch || mismatch->port) mismatch = attempt(options);
  if (!mismatch) {
    throw ToolError{"a mismatch of {} did not happen again when it was replayed",
                    describe(*block.design)};
  }
  return {block, *mismatch};
}

Recording record_failure(const Failure& failure, const CheckOptions& options,
                         const fs::path& waveform) {
  const Design& design = *failure.block.design;
  Traffic traffic;
  if (options.any_latency) {
    Simulator rtl{design, options.workspace};
    std::vector<Outputs> outputs;
    drive_rtl(design, failure.block.operations, rtl, traffic, outputs);
  } else {
    drive_model(design, failure.block.operations, traffic);
  }
  Recording recording{waveform};
  choose_clocks(traffic, failure.mismatch, recording);

  const std::size_t lanes = traffic.lanes;
  const std::span<const Inputs> inputs{traffic.inputs.data(), (recording.last_clock + 1) * lanes};
  Waveform recorder{design, options.workspace, waveform};
  recorder.run(inputs.first(recording.first_clock * lanes), false);
  recorder.run(inputs.subspan(recording.first_clock * lanes));
  recording.save_file = recorder.commit();
  if (options.any_latency || !has_products(design)) return recording;

  StageComparer comparer{failure, tag_of(traffic, failure.mismatch), recording};
  std::visit(
      [&](auto model) {
        for (std::size_t clock = 0; clock <= recording.last_clock; ++clock) {
          Inputs in = inputs[clock * lanes];
          in.a = inputs[clock * lanes + failure.mismatch.lane].a;
          in.b = inputs[clock * lanes + failure.mismatch.lane].b;
          if (clock >= recording.first_clock) {
            for (const auto& probes : model.probes(in)) comparer.compare(probes, clock);
          }
          model.step(in);
        }
      },
      make_pipeline(design));
  return recording;
}

std::vector<std::string> replay_words(const Failure& failure, const CheckOptions& options,
                                      const fs::path& vector_file) {
  const Design& design = *failure.block.design;
  const Block single = only_operation(failure);
  const Verdict alone = Scoreboard{design, options}.check(single);

  std::vector<std::string> words{"verify"};
  if (alone.among_engines > 0 && options.engines.size() > 1) {
    const Operation& operation = single.operations.front();
    for (std::string& word : design_words(design, {operation.mode}))
      words.push_back(std::move(word));
    const auto in_every_lane = [&](std::uint64_t bits) {
      return "0x" + to_packed_hex(design.format.width(), std::vector(design.lanes, bits));
    };
    words.push_back(in_every_lane(operation.a));
    if (operand_count(design.unit) == 2) words.push_back(in_every_lane(operation.b));
  } else {
    if (design.user_core)
      throw InputError{
          "it needs a vector file, which can't name your core: run the same command again"};
    write_file(vector_file, as_vector_file(alone.first ? single : failure.block));
    words.insert(words.end(), {"--vectors", vector_file.string()});
    if (options.any_nan) words.insert(words.end(), {"--nan", "any"});
  }

  std::string engines;
  for (const EngineKind kind : options.engines) {
    engines.append(engines.empty() ? "" : ",").append(to_string(kind));
  }
  words.insert(words.end(), {"--engines", engines});
  if (options.any_latency) words.emplace_back("--any-latency");
  const auto& [rtl_dir, cache] = options.workspace;
  if (!rtl_dir.empty()) words.insert(words.end(), {"--rtl-dir", rtl_dir.string()});
  if (!cache.empty()) words.insert(words.end(), {"--cache", cache.string()});
  return words;
}

}  // namespace axfp
