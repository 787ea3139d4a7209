#include "sim/verilator/waveform.hpp"

#include <algorithm>

#include "design/clocked_model.hpp"
#include "design/dut.hpp"
#include "design/rtl_parameters.hpp"
#include "design/unit_rtl.hpp"
#include "support/earlier_outputs.hpp"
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
  design.lanes = 1;
  std::vector<std::uint64_t> ones;
  for (const OperandColumn& column : operand_columns(design)) ones.push_back(column.type.one());
  return design.unit->rtl().clocked_model(design)->probes({.valid = true}, ones.data(), 0);
}

/// A GTKWave save file.
class SaveFile {
 public:
  SaveFile(const Design& design, const fs::path& waveform, bool side_by_side)
      : text{fmt::format("[dumpfile] \"{}\"\n[savefile] \"{}\"\n[size] 1400 900\n"
                         "[signals_width] 260\n*-4.500000 0\n",
                         fs::absolute(waveform).string(),
                         fs::absolute(waveform).replace_extension(".gtkw").string())} {
    if (const Dut* dut = dut_of(design)) {
      add_dut(*dut);
    } else {
      add_unit(design, side_by_side);
    }
  }

  std::string text;

 private:
  /// Lists the ports of the user's module, by the user's names. The waveform has its inner signals
  /// too.
  void add_dut(const Dut& dut) {
    for (const auto& [title, direction] : {std::pair{"inputs", RtlPort::Direction::input},
                                           {"outputs", RtlPort::Direction::output}}) {
      text += fmt::format("@800200\n-{}\n@22\n", title);
      for (const RtlPort& port : dut.module_ports) {
        if (port.direction != direction) continue;
        text += fmt::format("TOP.{}.u_dut.{}{}\n", Dut::simulated_top, port.name,
                            port.width > 1 ? fmt::format("[{}:{}]", port.left, port.right) : "");
      }
      text += fmt::format("@1000200\n-{}\n", title);
    }
  }

  void add_unit(const Design& design, bool side_by_side) {
    const std::string root = side_by_side ? "TOP.side_by_side." : "TOP.";
    const std::string unit = root + top_module(design) + '.';
    std::vector<std::pair<std::string, int>> operand_ports;
    for (const OperandPort& port : design.unit->operand_ports(design))
      operand_ports.emplace_back(port.name(), port.bits());
    const auto with_operands = [&](std::vector<Probe> signals, int lanes) {
      for (const auto& [name, bits] : operand_ports) signals.push_back({name, 0, lanes * bits});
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
                            design.lanes));
    for (StageProbes& probes : all_probes(design)) {
      probes.fields.insert(probes.fields.begin(), {{"valid"}, {"tag", 0, simulated_tag_bits}});
      add_group(probes.stage, fmt::format("{}{}{}_q.", root, lane_scope(design, 0), probes.stage),
                probes.fields);
    }
    for (int lane = 0; design.lanes > 1 && lane < design.lanes; ++lane) {
      add_group(fmt::format("lane {}", lane), root + lane_scope(design, lane),
                with_operands({{"result_o", 0, design.out_format.width()}, {"flags_o", 0, 5}}, 1));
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
  return top_module(design) + (design.lanes > 1 ? fmt::format(".g_lane[{}].u_unit.", lane) : ".") +
         design.unit->rtl().stage_scope(design);
}

Waveform::Waveform(const Design& design, const Context& context, const fs::path& path,
                   Beside beside)
    : design_{design}, path_{path}, tracing_{tracing_for(path)}, staged_{path} {
  if (beside == Beside::systemc) {
    systemc_.emplace(design, context, tracing_, staged_.path());
  } else {
    simulator_.emplace(design, context, tracing_, staged_.path());
  }
}

void Waveform::run(const PortInputs& inputs, Range recorded) {
  outputs_.resize(inputs.clocks() * inputs.lanes());
  simulator_.value().run(inputs, {0, recorded.first}, outputs_.data(), false);
  simulator_->run(inputs, recorded, outputs_.data());
}

void Waveform::run(const PortInputs& inputs) {
  if (simulator_) return run(inputs, inputs.all());
  systemc_->run(inputs);
  for (std::size_t k = 0; k < systemc_->model_outputs.size() && !first_difference_; ++k) {
    if (!look_alike(systemc_->model_outputs[k], systemc_->rtl_outputs[k])) {
      first_difference_ = clocks_ + k / design_.lanes;
    }
  }
  clocks_ += inputs.clocks();
}

fs::path Waveform::commit() {
  simulator_ ? simulator_->finish() : systemc_->finish();
  staged_.commit();
  return write_unless_edited(fs::path{path_}.replace_extension(".gtkw"), "[*]",
                             SaveFile{design_, path_, systemc_.has_value()}.text);
}

}  // namespace axfp
