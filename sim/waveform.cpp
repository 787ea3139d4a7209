#include "sim/waveform.hpp"

#include <algorithm>

#include "engine/model_engine.hpp"
#include "sim/rtl_parameters.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

Tracing tracing_for(const fs::path& path) {
  const std::string ending = lower_case(path.extension().string());
  if (ending == ".fst") return Tracing::fst;
  if (ending == ".vcd") return Tracing::vcd;
  throw InputError{"{}: a waveform's name must end in .fst or .vcd", path.string()};
}

/// The model knows the stages and their fields. An operand of 1 leaves none of them out.
std::vector<StageProbes> all_probes(Design design) {
  design.stages = 0;
  const std::uint64_t one = patterns::compose(design.format, false, design.format.bias(), 0);
  const Inputs inputs{.a = one, .b = one, .valid = true};
  return std::visit([&](const auto& model) { return model.probes(inputs); }, make_pipeline(design));
}

std::string save_file(const Design& design, const fs::path& waveform) {
  std::string text = fmt::format("[dumpfile] \"{}\"\n[savefile] \"{}\"\n*-3.000000 0\n",
                                 fs::absolute(waveform).string(),
                                 fs::absolute(waveform).replace_extension(".gtkw").string());
  const auto add_group = [&](std::string_view title, const std::vector<std::string>& signals) {
    // GTKWave's flags: 800200 opens a group, 1000200 closes it, and 22 shows hex.
    text += fmt::format("@800200\n-{}\n@22\n", title);
    for (const std::string& signal : signals) text += signal_name(design.unit, signal) + '\n';
    text += fmt::format("@1000200\n-{}\n", title);
  };

  std::vector<std::string> inputs{"clk_i", "rst_ni", "valid_i", "ready_o", "tag_i",
                                  "a_i",   "b_i",    "rm_i",    "ftz_i"};
  if (operand_count(design.unit) == 1) std::erase(inputs, "b_i");
  add_group("inputs", inputs);
  for (const StageProbes& probes : all_probes(design)) {
    std::vector<std::string> signals{fmt::format("{}_valid", probes.stage),
                                     fmt::format("{}_q.tag", probes.stage)};
    for (const Probe& field : probes.fields) {
      signals.push_back(fmt::format("{}_q.{}", probes.stage, field.name));
    }
    add_group(probes.stage, signals);
  }
  add_group("outputs", {"valid_o", "ready_i", "tag_o", "result_o", "flags_o"});
  return text;
}

}  // namespace

std::string signal_name(Unit unit, std::string_view signal) {
  return fmt::format("TOP.{}.{}", top_module(unit), signal);
}

Waveform::Waveform(const Design& design, const Workspace& workspace, const fs::path& path)
    : design_{design},
      path_{path},
      tracing_{tracing_for(path)},
      staged_{path},
      simulator_{design, workspace, tracing_, staged_.path()} {}

void Waveform::run(std::span<const Inputs> inputs, bool record) {
  outputs_.resize(inputs.size());
  simulator_.run(inputs, outputs_, record);
}

fs::path Waveform::commit() {
  simulator_.finish_waveform();
  staged_.commit();
  fs::path save_path = fs::path{path_}.replace_extension(".gtkw");
  write_file(save_path, save_file(design_, path_));
  return save_path;
}

}  // namespace axfp
