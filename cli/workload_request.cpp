#include "cli/workload_request.hpp"

#include "design/packed_words.hpp"
#include "request/parser.hpp"
#include "support/error.hpp"

namespace axfp::cli {

void WorkloadRequest::complete(const Words& positionals) {
  design.unit = design.dut.file ? required_unit(positionals) : optional_unit(positionals);
  if (positionals.size() > 1) operands.assign(positionals.begin() + 1, positionals.end());

  const AnyOption* const generated = first_given(stimulus);
  if (generated != nullptr) at_most_one_of(*generated, vectors);
  if (const AnyOption* other = first_given(stimulus, vectors);
      other != nullptr && !operands.empty()) {
    throw InputError{"{} and the operand '{}' contradict each other", other->flag(),
                     excerpt(operands.front())};
  }
}

Workload load_workload(const WorkloadRequest& request, const StimulusChoice& fallback,
                       DesignSource& designs) {
  if (!request.operands.empty()) {
    const LoadedDesign loaded = designs.load(request.design);
    return ListedWork{loaded,
                      parse_operands(request.operands, loaded.design, {}, designs.context())};
  }
  if (request.vectors) return load_vector_file(request.vectors, request.design, designs);

  GeneratedWork work{{}, stimulus_choice(request.stimulus, fallback)};
  DesignRequest each = request.design;
  for (const Unit* unit : all_units()) {
    if (request.design.unit != nullptr ? unit != request.design.unit : !unit->runs_unnamed)
      continue;
    each.unit = unit;
    work.designs.push_back(designs.load(each));
  }
  return work;
}

VectorFile load_vector_file(const VectorsOption& vectors, const DesignRequest& request,
                            DesignSource& designs) {
  require_one_direction(request.rounding, "a vector file's case");
  VectorFile file{.path = *vectors, .given = request, .rtl = designs.rtl()};
  if (request.unit != nullptr) file.loaded = designs.load(request);
  return file;
}

Operations parse_operands(const Words& words, const Design& design, Mode mode,
                          const Context& context) {
  const std::vector<OperandColumn> columns = operand_columns(design);
  std::vector<std::vector<std::uint64_t>> values;
  values.reserve(words.size());
  for (std::size_t k = 0; k < words.size(); ++k) {
    values.push_back(parse_packed_operand(words[k], columns[k % columns.size()].type,
                                          saturates(design), design.lanes, context));
  }
  if (values.empty() || values.size() % columns.size() != 0) {
    throw InputError{"{} takes {} for each operation, but got {}", design.unit->name,
                     counted(columns.size(), "operand"), values.size()};
  }

  Operations operations{static_cast<int>(columns.size()),
                        values.size() / columns.size() * design.lanes};
  for (std::size_t k = 0; k < values.size(); ++k) {
    std::copy(values[k].begin(), values[k].end(),
              operations.column(static_cast<int>(k % columns.size())) +
                  k / columns.size() * design.lanes);
  }
  std::ranges::fill(operations.modes(), mode);
  return operations;
}

}  // namespace axfp::cli
