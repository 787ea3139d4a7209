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
  std::string text = fmt::format(
      "[dumpfile] \"{}\"\n[savefile] \"{}\"\n[size] 1400 900\n[signals_width] 260\n*-4.500000 0\n",
      fs::absolute(waveform).string(), fs::absolute(waveform).replace_extension(".gtkw").string());
  const auto add_group = [&](std::string_view title, const std::string& scope,
                             const std::vector<Probe>& signals) {
    // GTKWave's flags: 800200 opens a group, 1000200 closes it, and 22 shows hex.
    text += fmt::format("@800200\n-{}\n@22\n", title);
    for (const Probe& signal : signals) {
      // It shows only what follows the last dot, so a nested field gets a label.
      std::string label{signal.name};
      std::replace(label.begin(), label.end(), '.', '_');
      if (label != signal.name) text += fmt::format("+{{{}}} ", label);
      const std::string name = scope.empty() ? label
                               : signal.name == "valid"
                                   ? scope + "_valid"
                                   : fmt::format("{}_q.{}", scope, signal.name);
      text += signal_name(design, name) +
              (signal.width > 1 ? fmt::format("[{}:0]\n", signal.width - 1) : "\n");
    }
    text += fmt::format("@1000200\n-{}\n", title);
  };

  const int width = design.format.width();
  std::vector<Probe> inputs{
      {"clk_i"},      {"rst_ni"}, {"valid_i"},      {"ready_o"}, {"tag_i", 0, simulated_tag_bits},
      {"rm_i", 0, 3}, {"ftz_i"},  {"a_i", 0, width}};
  if (operand_count(design.unit) == 2) inputs.push_back({"b_i", 0, width});
  add_group("inputs", "", inputs);
  for (StageProbes& probes : all_probes(design)) {
    probes.fields.insert(probes.fields.begin(), {{"valid"}, {"tag", 0, simulated_tag_bits}});
    add_group(probes.stage, std::string{probes.stage}, probes.fields);
  }
  add_group("outputs", "",
            {{"valid_o"},
             {"ready_i"},
             {"tag_o", 0, simulated_tag_bits},
             {"result_o", 0, design.out_format.width()},
             {"flags_o", 0, 5}});
  return text;
}

}  // namespace

std::string signal_name(const Design& design, std::string_view signal) {
  return fmt::format("TOP.{}.{}", top_module(design), signal);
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
