#include "verification/proof/problem.hpp"

#include <algorithm>

#include "logic/words.hpp"
#include "luts/rom_image.hpp"

namespace axfp::proof {
namespace {

Graph table_gates(const Table& table) {
  const std::size_t m = table.mant();
  Graph gates;
  const Bits x = gates.add_inputs(m + 1);
  const Bits y = gates.add_inputs(m + 1);
  const Bits index = logic::joined(logic::resized(y, m), logic::resized(x, m));
  for (std::size_t bit = 0; bit < 2 * m + 2; ++bit) {
    Bits column;
    for (const std::uint32_t product : table.products()) column.push_back(product >> bit & 1);
    for (const Literal select : index) {
      for (std::size_t k = 0; k < column.size() / 2; ++k)
        column[k] = gates.mux(select, column[2 * k + 1], column[2 * k]);
      column.resize(column.size() / 2);
    }
    gates.outputs.push_back(column.front());
  }
  return gates;
}

/// The last inputs, which are the direction and ftz.
std::vector<bool> mode_inputs(const Problem& problem, Mode mode) {
  std::size_t direction_bits = problem.gates.inputs().size() - 1;
  for (const OperandColumn& column : operand_columns(problem.design))
    direction_bits -= column.type.width();
  const Bits code = logic::constant_word(static_cast<int>(mode.rounding), direction_bits);
  std::vector<bool> inputs{code.begin(), code.end()};
  inputs.push_back(mode.flushes());
  return inputs;
}

}  // namespace

CoreDefinition exact_core(int factor_bits) {
  Graph gates;
  const Bits x = logic::resized(gates.add_inputs(factor_bits), 2 * factor_bits);
  const Bits y = logic::resized(gates.add_inputs(factor_bits), 2 * factor_bits);
  gates.outputs = logic::multiply(gates, x, y);
  return {.gates = std::move(gates), .is_exact = true};
}

CoreDefinition table_core(const Table& table, std::optional<Graph> gates) {
  const auto [least, most] = std::ranges::minmax(table.products());
  return {.gates = gates ? *std::move(gates) : table_gates(table),
          .least_product = least,
          .most_product = most,
          .has_short_products = fits_carry_rom(table)};
}

CoreDefinition wide_core(Graph gates, std::optional<int> most_leading_zeros) {
  const std::size_t bits = gates.outputs.size();
  return {.gates = std::move(gates),
          .least_product =
              most_leading_zeros ? std::uint64_t{1} << (bits - 2 - *most_leading_zeros) : 0,
          .most_product = UINT64_MAX >> (64 - bits)};
}

Bits with_constant_mode_bits(const Problem& problem, Bits inputs) {
  const std::vector<bool> first = mode_inputs(problem, problem.modes.pick(0));
  for (std::size_t bit = 0; bit < first.size(); ++bit) {
    bool varies = false;
    for (int k = 1; k < problem.modes.size(); ++k)
      varies = varies || mode_inputs(problem, problem.modes.pick(k))[bit] != first[bit];
    if (!varies) inputs[inputs.size() - first.size() + bit] = first[bit] ? high : low;
  }
  return inputs;
}

std::vector<bool> inputs_for(const Problem& problem, const Operation& operation) {
  std::vector<bool> inputs;
  auto operand = operation.operands.begin();
  for (const OperandColumn& column : operand_columns(problem.design)) {
    for (int bit = 0; bit < column.type.width(); ++bit)
      inputs.push_back((*operand >> bit & 1) != 0);
    ++operand;
  }
  const std::vector<bool> mode = mode_inputs(problem, operation.mode);
  inputs.insert(inputs.end(), mode.begin(), mode.end());
  return inputs;
}

Operation operation_for(const Problem& problem, const std::vector<bool>& inputs) {
  Operation operation{{}, problem.modes.pick(0)};
  auto input = inputs.begin();
  for (const OperandColumn& column : operand_columns(problem.design)) {
    std::uint64_t& operand = operation.operands.emplace_back();
    for (int bit = 0; bit < column.type.width(); ++bit) operand |= std::uint64_t{*input++} << bit;
  }
  for (int k = 0; k < problem.modes.size(); ++k) {
    const std::vector<bool> mode = mode_inputs(problem, problem.modes.pick(k));
    if (std::equal(mode.begin(), mode.end(), input)) operation.mode = problem.modes.pick(k);
  }
  return operation;
}

}  // namespace axfp::proof
