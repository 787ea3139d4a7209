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

/// A GTKWave save file.
class SaveFile {
 public:
  SaveFile(const Design& design, const fs::path& waveform, bool side_by_side)
      : text{fmt::format("[dumpfile] \"{}\"\n[savefile] \"{}\"\n[size] 1400 900\n"
                         "[signals_width] 260\n*-4.500000 0\n",
                         fs::absolute(waveform).string(),
                         fs::absolute(waveform).replace_extension(".gtkw").string())} {
    const std::string root = side_by_side ? "TOP.side_by_side." : "TOP.";
    const std::string unit = root + top_module(design) + '.';
    const int width = design.format.width();
    const auto with_operands = [&](std::vector<Probe> signals, int bits) {
      signals.push_back({"a_i", 0, bits});
      if (operand_count(design.unit) == 2) signals.push_back({"b_i", 0, bits});
      return signals;
    };
    add_group("inputs", unit,
              with_operands({{"clk_i"},
                             {"rst_ni"},
                             {"valid_i"},
                             {"ready_o"},
                             {"tag_i", 0, simulated_tag_bits},
                             {"rm_i", 0, 3},
                             {"ftz_i"}},
                            design.lanes * width));
    for (StageProbes& probes : all_probes(design)) {
      probes.fields.insert(probes.fields.begin(), {{"valid"}, {"tag", 0, simulated_tag_bits}});
      add_group(probes.stage, fmt::format("{}{}{}_q.", root, lane_scope(design, 0), probes.stage),
                probes.fields);
    }
    for (int lane = 0; design.lanes > 1 && lane < design.lanes; ++lane) {
      add_group(
          fmt::format("lane {}", lane), root + lane_scope(design, lane),
          with_operands({{"result_o", 0, design.out_format.width()}, {"flags_o", 0, 5}}, width));
    }
    std::vector<Probe> outputs{{"ready_i"},
                               {"valid_o"},
                               {"tag_o", 0, simulated_tag_bits},
                               {"result_o", 0, design.lanes * design.out_format.width()},
                               {"flags_o", 0, design.lanes * 5}};
    add_group("outputs", unit, outputs);
    outputs.front() = {"ready_o"};
    if (side_by_side) add_group("SystemC model", root + "model_", outputs);
  }

  std::string text;

 private:
  void add_group(std::string_view title, const std::string& prefix,
                 const std::vector<Probe>& signals) {
    // GTKWave's flags: 800200 opens a group, 1000200 closes it, and 22 shows hex.
    text += fmt::format("@800200\n-{}\n@22\n", title);
    for (const Probe& signal : signals) {
      // It shows only what follows the last dot, so a nested field gets a label.
      std::string label{signal.name};
      std::replace(label.begin(), label.end(), '.', '_');
      if (label != signal.name) text += fmt::format("+{{{}}} ", label);
      // A stage's valid bit stands beside its <stage>_q, not in it.
      text += signal.name == "valid" ? prefix.substr(0, prefix.size() - 2) : prefix;
      text.append(signal.name) +=
          signal.width > 1 ? fmt::format("[{}:0]\n", signal.width - 1) : "\n";
    }
    text += fmt::format("@1000200\n-{}\n", title);
  }
};

}  // namespace

std::string lane_scope(const Design& design, int lane) {
  const char* kernel = design.unit == Unit::mul      ? ""
                       : design.algo == CoshAlgo::cr ? "g_cr.u_kernel."
                                                     : "g_poly.u_kernel.";
  return top_module(design) + (design.lanes > 1 ? fmt::format(".g_lane[{}].u_unit.", lane) : ".") +
         kernel;
}

Waveform::Waveform(const Design& design, const Workspace& workspace, const fs::path& path,
                   Beside beside)
    : design_{design}, path_{path}, tracing_{tracing_for(path)}, staged_{path} {
  if (beside == Beside::systemc) {
    systemc_.emplace(design, workspace, tracing_, staged_.path());
  } else {
    simulator_.emplace(design, workspace, tracing_, staged_.path());
  }
}

void Waveform::run(std::span<const Inputs> inputs, bool record) {
  if (simulator_) {
    outputs_.resize(inputs.size());
    simulator_->run(inputs, outputs_, record);
    return;
  }
  systemc_->run(inputs);
  for (std::size_t k = 0; k < inputs.size() && !first_difference_; ++k) {
    if (!look_alike(systemc_->model_outputs[k], systemc_->rtl_outputs[k])) {
      first_difference_ = clocks_ + k / design_.lanes;
    }
  }
  clocks_ += inputs.size() / design_.lanes;
}

fs::path Waveform::commit() {
  simulator_ ? simulator_->finish() : systemc_->finish();
  staged_.commit();
  fs::path save_path = fs::path{path_}.replace_extension(".gtkw");
  write_file(save_path, SaveFile{design_, path_, systemc_.has_value()}.text);
  return save_path;
}

}  // namespace axfp
