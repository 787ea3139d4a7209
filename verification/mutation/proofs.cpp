#include "verification/mutation/proofs.hpp"

#include <csignal>
#include <functional>
#include <sstream>

#include "import/rtl/yosys_tool.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/sources.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

constexpr unsigned max_proof_seconds = 10;

std::string to_blif(const Netlist& netlist) {
  std::string text = ".model datapath\n.inputs";
  for (int input = 1; input <= netlist.inputs; ++input) text += fmt::format(" s{}", input);
  text += "\n.outputs";
  for (std::size_t k = 0; k < netlist.outputs.size(); ++k) text += fmt::format(" o{}", k);
  // A cover may not read one signal twice, nor be empty.
  text += "\n.names s0\n.names z0\n.names z1\n.names z2\n";
  Netlist::Signal made = netlist.first_gate();
  for (const auto& [table, inputs] : netlist.gates) {
    text += ".names";
    for (std::size_t k = 0; k < inputs.size(); ++k) {
      text += inputs[k] == 0 ? fmt::format(" z{}", k) : fmt::format(" s{}", inputs[k]);
    }
    text += fmt::format(" s{}\n{}", made++, table == 0 ? "--- 0\n" : "");
    for (int row = 0; row < 8; ++row) {
      if ((table >> row & 1) != 0)
        text += fmt::format("{}{}{} 1\n", row & 1, row >> 1 & 1, row >> 2);
    }
  }
  for (std::size_t k = 0; k < netlist.outputs.size(); ++k) {
    text += fmt::format(".names s{} o{}\n1 1\n", netlist.outputs[k], k);
  }
  return text + ".end\n";
}

Answer answer_in(const std::string& log) {
  const std::string text = lower_case(log);
  if (text.find("networks are equivalent") != std::string::npos) return Answer::same;
  return text.find("networks are not equivalent") != std::string::npos ? Answer::different
                                                                       : Answer::unknown;
}

std::string run_abc(const std::string& commands, const std::string& key,
                    const std::function<Sources()>& files, const Context& context) {
  // A proof that ran out of time may finish on a quieter day, so only an answer is kept.
  const auto has_answer = [](const fs::path& path) {
    return fs::exists(path) && answer_in(read_file(path, 1 << 20)) != Answer::unknown;
  };
  struct Unanswered {};
  const auto prove = [&](const fs::path& scratch) {
    const fs::path abc = require_yosys("a mutant's proof", context).abc();
    write_sources(files(), scratch);
    // ABC's own limits on time are only hints.
    const ProcessResult run = run_process(abc, {"-q", commands}, scratch, max_proof_seconds);
    if (run.status != 0 && run.signal != SIGALRM)
      throw ToolError{"yosys-abc failed:\n{}", run.output};
    if (answer_in(run.output) == Answer::unknown) throw Unanswered{};
    write_sources({{"log", run.output}}, scratch);
    return scratch / "log";
  };
  try {
    const std::string name = "proofs/" + content_hash({key, commands});
    return read_file(Cache{context.cache}.obtain(name, has_answer, prove), 1 << 20);
  } catch (const Unanswered&) {
    return "";
  }
}

/// "Input pattern:  s1=1 s2=0"; inputs that it leaves out don't matter.
Operation witness_in(const std::string& log, const SliceLayout& layout) {
  // The operands, and then the mode's ports.
  std::vector<std::uint64_t> fields(layout.columns + 1);
  std::istringstream words{log.substr(std::min(log.find("Input pattern:"), log.size()))};
  for (std::string word; words >> word;) {
    if (!word.starts_with('s') || !word.ends_with("=1")) continue;
    const int input = std::stoi(word.substr(1)) - 1;
    if (input > layout.inputs()) continue;  // The tag.
    int column = layout.columns;
    while (input < layout.first_input(column)) --column;
    fields[column] |= std::uint64_t{1} << (input - layout.first_input(column));
  }
  const std::uint64_t ports = fields.back();
  const std::uint64_t code =
      layout.direction_bits == 3 ? ports & 7 : (ports & 3) | (ports >> 1 & 4);
  const bool is_reserved = code >= (layout.direction_bits == 3 ? 6 : 4);
  const Mode mode{is_reserved ? Rounding::nearest : static_cast<Rounding>(code),
                  static_cast<Denormals>(ports >> layout.direction_bits & 1)};
  fields.pop_back();
  return {fields, mode};
}

}  // namespace

Answer prove_handshake(const Mutants& mutants, int number, const Context& context) {
  const auto files = [&] { return Sources{{"miter.blif", mutants.handshake_miter(number)}}; };
  return answer_in(run_abc("read_blif miter.blif; strash; zero; dprove",
                           fmt::format("{} {}", mutants.key(), number), files, context));
}

Proof prove_datapath(const Mutants& mutants, const Netlist& datapath, const SliceLayout& layout,
                     int number, const Context& context) {
  const auto blif_of = [&](int selected) {
    return to_blif(with_last_inputs_fixed(datapath, Mutants::selector_bits, selected));
  };
  const auto files = [&] {
    return Sources{{"sound.blif", blif_of(0)}, {"mutant.blif", blif_of(number)}};
  };
  const std::string log = run_abc("cec sound.blif mutant.blif",
                                  fmt::format("{} {}", mutants.key(), number), files, context);
  return {answer_in(log), witness_in(log, layout)};
}

}  // namespace axfp
