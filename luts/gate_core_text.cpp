#include "luts/gate_core_text.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <map>

#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

using logic::inverse;
using logic::Literal;
using logic::node_of;

/// How Verilog or C writes each part of a core. The last three are format strings.
struct Spelling {
  std::string_view zero;
  std::string_view one;
  std::string_view complement;
  std::string_view input;
  std::string_view gate;
  std::string_view output;
};

constexpr Spelling in_verilog{
    "1'b0", "1'b1", "~", "{}[{}]", "  wire {} = ~({} {} {});\n", "  assign p[{}] = {};\n"};
constexpr Spelling in_c{"0",
                        "1",
                        "!",
                        "(bool)({} >> {} & 1)",
                        "  const bool {} = !({} {} {});\n",
                        "  p |= (uint32_t){1} << {0};\n"};

/// A NAND's wire carries the complement of its node.
std::string signal_name(const GateCore& core, Literal literal, const Spelling& spelling) {
  if (logic::is_constant(literal))
    return std::string{literal == logic::low ? spelling.zero : spelling.one};
  const std::uint32_t node = node_of(literal);
  const bool is_gate = node >= core.first_gate();
  const bool is_nand = is_gate && !core.gate(node).is_nor;
  const int input = static_cast<int>(node) - 1;
  return std::string{((literal & 1) != 0) == is_nand ? "" : spelling.complement} +
         (is_gate ? fmt::format("g{}", node - core.first_gate())
                  : fmt::format(fmt::runtime(spelling.input), input < core.mant ? 'x' : 'y',
                                input % core.mant));
}

/// The lines for the gates and the product. Each bit of the product is assigned right after the
/// gates that it is the first to need.
std::string gate_lines(const GateCore& core, const Spelling& spelling) {
  const auto name = [&](Literal literal) { return signal_name(core, literal, spelling); };
  const int unused_bits = 2 * core.mant + 2 - core.output_count();
  std::string text;
  std::uint32_t node = core.first_gate();
  for (int bit = 0; bit < 2 * core.mant + 2; ++bit) {
    const Literal output = bit < unused_bits ? logic::low : core.graph.outputs[bit - unused_bits];
    if (node <= node_of(output)) text += '\n';
    for (; node <= node_of(output); ++node) {
      const auto [a, b, is_nor] = core.gate(node);
      text += fmt::format(fmt::runtime(spelling.gate), name(2 * node + !is_nor), name(a ^ is_nor),
                          is_nor ? '|' : '&', name(b ^ is_nor));
    }
    text += fmt::format(fmt::runtime(spelling.output), bit, name(output));
  }
  return text;
}

std::string heading(const GateCore& core, std::string_view remarks) {
  std::string text = fmt::format(
      "// An approximate product of two significands: x and y are Q1.{}, and p is Q2.{}.\n"
      "// The top bit of each operand is taken for 1.\n",
      core.mant, 2 * core.mant);
  for (std::string line : split(remarks, '\n')) {
    // A file's name may hold a carriage return, which would end the comment.
    std::erase(line, '\r');
    if (!line.empty()) text += "// " + line + '\n';
  }
  return text;
}

Words unread_inputs(const GateCore& core) {
  const std::vector<bool> is_read = read_nodes(core);
  Words names{fmt::format("x[{}]", core.mant), fmt::format("y[{}]", core.mant)};
  for (std::uint32_t node = 1; node < core.first_gate(); ++node) {
    if (!is_read[node]) names.push_back(signal_name(core, 2 * node, in_verilog));
  }
  return names;
}

class GateCoreParser {
 public:
  void read(const std::string& line) {
    Name name{};
    Name a{};
    Name b{};
    char operation = 0;
    int number = 0;
    if (std::sscanf(line.c_str(), " input wire [%2d:0]", &number) == 1) {
      start(number);
    } else if (std::sscanf(line.c_str(), " wire %15s = ~(%15s %c %15[^)]", name, a, &operation,
                           b) == 4) {
      const bool is_nor = operation == '|';
      const Literal node =
          core_.add({literal_called(a) ^ is_nor, literal_called(b) ^ is_nor, is_nor});
      literals_[name] = is_nor ? node : inverse(node);
    } else if (std::sscanf(line.c_str(), " assign p[%2d] = %15[^;]", &number, a) == 2) {
      if (number >= 2 * core_.mant + 2 - core_.output_count())
        core_.graph.outputs.push_back(literal_called(a));
    }
  }

  const GateCore& core() const { return core_; }

 private:
  using Name = char[16];

  void start(int mant) {
    if (core_.mant != 0 || mant < GateCore::min_mant || mant > GateCore::max_mant)
      throw InputError{"a core of gates has one M, from {} to {}", GateCore::min_mant,
                       GateCore::max_mant};
    core_ = GateCore{mant};
    for (std::uint32_t node = 0; node < core_.first_gate(); ++node)
      literals_[signal_name(core_, 2 * node, in_verilog)] = 2 * node;
    literals_[std::string{in_verilog.one}] = logic::high;
  }

  Literal literal_called(std::string_view text) const {
    const bool is_inverted = text.starts_with('~');
    const auto found = literals_.find(text.substr(is_inverted ? 1 : 0));
    if (found == literals_.end())
      throw InputError{"a core of gates reads '{}', which nothing drives", excerpt(text)};
    return is_inverted ? inverse(found->second) : found->second;
  }

  GateCore core_{0};
  std::map<std::string, Literal, std::less<>> literals_;
};

}  // namespace

std::string to_verilog(const GateCore& core, std::string_view name, std::string_view remarks) {
  return fmt::format(
      "{}module {} (\n    input  wire [{}:0] x, y,\n    output wire [{}:0] p\n);\n"
      "  wire unused = &{{{}}};\n{}endmodule\n",
      heading(core, remarks), name, core.mant, 2 * core.mant + 1,
      fmt::join(unread_inputs(core), ", "), gate_lines(core, in_verilog));
}

std::string to_c(const GateCore& core, std::string_view name, std::string_view remarks) {
  return fmt::format(
      "{}#include <stdbool.h>\n#include <stdint.h>\n\n"
      "uint32_t {}(uint32_t x, uint32_t y) {{\n  uint32_t p = 0;\n{}  return p;\n}}\n",
      heading(core, remarks), name, gate_lines(core, in_c));
}

GateCore parse_gate_core(std::string_view verilog) {
  GateCoreParser parser;
  for (const std::string& line : split(verilog, '\n')) parser.read(line);
  const GateCore& core = parser.core();
  // The parser skips lines that it does not know. Writing the core again shows if it missed any.
  if (core.mant == 0 || core.gate_count() > GateCore::max_gates ||
      std::ssize(core.graph.outputs) != core.output_count() ||
      !verilog.ends_with(gate_lines(core, in_verilog) + "endmodule\n")) {
    throw InputError{"a core of gates is not as axfp wrote it"};
  }
  return core;
}

}  // namespace axfp
