#include "analysis/search/users_inputs.hpp"

#include <cmath>
#include <sstream>

#include "analysis/search/gate_builder.hpp"
#include "analysis/search/network.hpp"
#include "sim/yosys.hpp"

namespace axfp::search {
namespace {

/// Yosys numbers the nodes of an ASCII AIGER file as a GateCore does.
GateCore core_from_aiger(const std::string& text, int mant) {
  std::istringstream file{text};
  std::string tag;
  std::size_t nodes = 0;
  std::size_t inputs = 0;
  std::size_t latches = 0;
  std::size_t outputs = 0;
  std::size_t gates = 0;
  file >> tag >> nodes >> inputs >> latches >> outputs >> gates;
  if (gates > GateCore::max_gates) {
    throw InputError{"the core to start from has {}, and a search takes {} at most",
                     counted(gates, "gate"), with_commas(GateCore::max_gates)};
  }
  GateCore core{mant, std::vector<GateCore::Gate>(gates), std::vector<Literal>(outputs)};
  Literal own = low;
  for (std::size_t input = 0; input < inputs; ++input) file >> own;
  for (Literal& output : core.outputs) file >> output;
  for (GateCore::Gate& gate : core.gates) file >> own >> gate.a >> gate.b;
  if (!file || inputs + 1 != core.first_gate() || latches != 0 || own != 2 * nodes ||
      std::ssize(core.outputs) != core.output_count()) {
    throw ToolError{"Yosys wrote an AIGER file that is not a core's"};
  }
  return Network{core, 0}.core();
}

}  // namespace

GateCore gates_of(const UserCore& core, const Context& context) {
  const int mant = core.products.bits - 1;
  const std::string shell = fmt::format(
      R"(module axfp_start (input wire [{ji}:0] ji, output wire [{top}:0] top);
  wire [{product}:0] product;
  axfp_user_core u_core (
      .x_i({{1'b1, ji[{i}:0]}}), .y_i({{1'b1, ji[{ji}:{mant}]}}), .product_o(product));
  assign top = product[{product}:{product}-{top}];
endmodule
)",
      fmt::arg("mant", mant), fmt::arg("i", mant - 1), fmt::arg("ji", 2 * mant - 1),
      fmt::arg("product", 2 * mant + 1), fmt::arg("top", GateCore{mant}.output_count() - 1));
  const Sources sources =
      yosys_sources({{"axfp_user_core.sv", core.verilog}, {"axfp_start.sv", shell}},
                    "synth -flatten -noabc -top axfp_start\nabc -g AND -script +strash;dc2;map\n"
                    "setundef -undriven -zero\naigmap\nopt_clean\nwrite_aiger -ascii gates.aag\n");
  return core_from_aiger(
      obtain_from_yosys(sources, {"gates.aag"}, "the gates of " + core.name, {}, context).at(0),
      mant);
}

GateCore clamped(const GateCore& core) {
  GateBuilder builder{core.mant};
  frontend::Bits images;
  const auto image_of = [&](Literal literal) {
    return frontend::with_sign_of(literal, images[node_of(literal)]);
  };
  for (std::uint32_t node = 0; node < core.first_gate(); ++node) images.push_back(2 * node);
  for (const GateCore::Gate& gate : core.gates)
    images.push_back(builder.both(image_of(gate.a), image_of(gate.b)));
  frontend::Bits value(GateCore::value_bits - core.output_count(), low);
  for (const Literal output : core.outputs) value.push_back(image_of(output));
  value.push_back(low);
  return builder.core_with(builder.clamped(value));
}

PairList pairs_of(const OperandFile& operands, const Design& design, const Sampling& sampling,
                  const Context& context) {
  const Population population = operands.population(design, Mode{}, sampling);
  const Format format = design.format;
  const auto significand = [&](std::uint64_t bits) -> std::optional<double> {
    if (!format.is_finite(bits) || format.exponent_field(bits) == 0) return std::nullopt;
    return 1 + std::ldexp(static_cast<double>(format.fraction_field(bits)), -format.fraction_bits);
  };
  const std::uint64_t count = population.pieces.front().count;
  const std::uint64_t taken = std::min<std::uint64_t>(count, PairList::max_counted);
  std::vector<Pair> pairs;
  for (std::uint64_t k = 0; k < taken; ++k) {
    const std::optional<double> x = significand(population.own(k * count / taken, 0));
    const std::optional<double> y = significand(population.own(k * count / taken, 1));
    if (x && y) pairs.push_back(pair_of(*x, *y, design.core.mant()));
  }
  if (pairs.empty())
    throw InputError{"--operands has no pair of normal numbers in {}", to_string(format)};
  if (pairs.size() < count) {
    context.notice(fmt::format(
        "the search sees {} of {}: it takes only normal numbers, and {} pairs at most",
        with_commas(pairs.size()), counted(count, "pair"), with_commas(PairList::max_counted)));
  }
  // In order, so that a sample with a pair from each part of the list is spread evenly.
  std::ranges::sort(pairs, {}, [](Pair pair) {
    return std::tuple{pair.i, pair.j, pair.reciprocal};
  });
  return {std::move(pairs), design.core.mant()};
}

}  // namespace axfp::search
