#include "import/loader/product_range.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "design/core_traits.hpp"
#include "import/rtl/datapath.hpp"
#include "import/rtl/wrapper.hpp"
#include "import/rtl/yosys_tool.hpp"
#include "logic/sat.hpp"
#include "logic/words.hpp"

namespace axfp {
namespace {

// Limits on effort, and not on time, so that a unit's gates don't vary with the host or its load.
// A hopeless proof of a 24 x 24 core ends after about 15 s.
constexpr int max_range_conflicts = 100'000;
constexpr std::size_t max_range_gates = 200'000;

constexpr std::string_view unbounded = "unbounded";
constexpr std::string_view unproved = "unproved";

RtlSnapshot with_top_bits_tied(const std::string& verilog, int bits) {
  const std::string wrapper = fmt::format(
      "module axfp_shell (input wire [{0}:0] i, j, output wire [{1}:0] product);\n"
      "  axfp_user_core #(.Bits({2})) u_core (.x_i({{1'b1, i}}), .y_i({{1'b1, j}}), "
      ".product_o(product));\nendmodule\n",
      bits - 2, 2 * bits - 1, bits);
  return snapshot_of_axfp_rtl({{"axfp_user_core.sv", verilog}}, "the core")
      .with({{"axfp_shell.sv", wrapper}});
}

/// The most leading zeros that a product can have, or `unbounded` or `unproved`.
///
/// A question names only the product's top bits. Those depend on the low columns through carries
/// alone, so the solver bounds them without ever multiplying: 32 x 32 takes it about a second.
std::string least_proved_bound(const frontend::Circuit& circuit, const Wrapper& wrapper) {
  using namespace frontend;
  Unrolling unrolling{circuit, initial_state(circuit), stimulus_of(wrapper, 0, true)};
  const Bits product = unrolling.values(output_bits(circuit, wrapper.outputs), 0);
  Graph& gates = unrolling.gates();
  if (gates.size() > max_range_gates) return std::string{unproved};
  logic::Solver solver{gates};

  // The bounds that are worth proving are 0, 2, 6, 14...: each is the most zeros that a normaliser
  // with one more level of shifts can take.
  const int loosest = static_cast<int>(product.size()) - 2;
  bool was_undecided = false;
  for (int zeros = 0;; zeros = std::min(2 * zeros + 2, loosest)) {
    Literal has_more_zeros = high;
    for (std::size_t bit = loosest - zeros; bit < product.size(); ++bit)
      has_more_zeros = gates.and_of(has_more_zeros, inverse(product[bit]));
    const logic::Satisfiability verdict = solver.solve({has_more_zeros}, max_range_conflicts);
    if (verdict == logic::Satisfiability::unsatisfiable) return std::to_string(zeros);
    if (verdict == logic::Satisfiability::undecided) {
      if (std::exchange(was_undecided, true) || zeros == loosest) return std::string{unproved};
    } else if (zeros == loosest) {
      return std::string{unbounded};
    }
  }
}

}  // namespace

std::optional<int> leading_zeros_in(const Table& quarter) { return most_leading_zeros(quarter); }

logic::Graph core_gates(const std::string& verilog, int bits, const Context& context) {
  const logic::Graph of_fractions = obtain_combinational_gates(
      with_top_bits_tied(verilog, bits), {.inputs = {"i", "j"}, .outputs = {"product"}}, context);
  logic::Graph gates;
  const logic::Bits i = logic::resized(gates.add_inputs(bits), bits - 1);
  const logic::Bits j = logic::resized(gates.add_inputs(bits), bits - 1);
  gates.outputs = instantiate(of_fractions, logic::joined(i, j), gates);
  return gates;
}

std::optional<int> prove_leading_zeros(const std::string& verilog, int bits,
                                       const Context& context) {
  const RtlSnapshot rtl = with_top_bits_tied(verilog, bits);
  const Wrapper wrapper{.inputs = {"i", "j"}, .outputs = {"product"}};
  const auto prove = [&](const std::filesystem::path& /*scratch*/) {
    return Words{
        least_proved_bound(frontend::load_circuit(rtl, wrapper.module, context).circuit, wrapper)};
  };
  const std::string answer =
      obtain_yosys_texts("ranges/" + frontend::key_of(rtl, wrapper, context), context, prove)
          .texts.at(0);
  if (answer == unproved) {
    context.notice(
        "no lower bound on the core's products could be proved, so its unit has a full normaliser, "
        "which costs area and delay");
  }
  if (answer == unproved || answer == unbounded) return std::nullopt;
  return std::stoi(answer);
}

}  // namespace axfp
