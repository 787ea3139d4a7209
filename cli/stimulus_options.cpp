#include "cli/stimulus_options.hpp"

#include "cli/common_options.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "verification/generated_source.hpp"

namespace axfp::cli {
namespace {

/// So that the default stimulus can't miss a rare difference between a core's two forms.
std::vector<Operation> where_forms_differ(const Design& design) {
  std::vector<Operation> operations;
  if (!design.user_core || design.unit != Unit::mul) return operations;
  const Format format = design.format;
  const auto operand = [&](std::uint64_t significand) {
    const int top = design.user_core->products.bits - 1;
    const int places = format.fraction_bits - top;
    return patterns::compose(format, false, format.bias(),
                             places >= 0 ? significand << places : significand >> -places);
  };
  for (const auto [x, y] : design.user_core->differences)
    operations.push_back({operand(x), operand(y)});
  return operations;
}

std::string add_stimulus(GeneratedSource& source, const Options& options, const Request& request,
                         DefaultStimulus fallback, std::vector<Portion>& portions) {
  const auto design = std::make_shared<const Design>(request.design);
  if (options.positionals().size() > 1) {
    std::vector<Operation> operands = read_operands(options, *design, {});
    std::string description = counted(operands.size(), "given operation");
    source.add(design, std::move(operands), request.modes);
    return description;
  }
  const auto parts = read_stimulus_parts(options, *design, request.modes, fallback);
  if (parts.size() > 1) source.add(design, where_forms_differ(*design), request.modes);
  for (const GeneratedStimulus& part : parts) {
    source.add(design, part.stimulus, part.range);
    portions.push_back({design, part.stimulus, part.range});
  }
  return describe(parts);
}

}  // namespace

ChosenStimulus read_stimulus(const Options& options, DefaultStimulus fallback,
                             VectorSource::Need need) {
  refuse_contradictory_stimulus(options);
  const std::optional<Unit> unit = optional_unit(options);
  for (const char* name : {"random", "seed", "exhaustive", "range", "space", "vectors"}) {
    if (options.positionals().size() > 1 && options.has(name)) {
      throw InputError{"--{} and the operand '{}' contradict each other", name,
                       excerpt(options.positionals()[1])};
    }
  }

  const CoreLoader loader = core_loader(options);
  if (const auto path = options.text("vectors")) {
    auto source = std::make_unique<VectorSource>(*path, unit, options, need, loader);
    const std::string name = source->name();
    return {std::move(source), "the cases in " + name, name, {}, read_user_core(options, loader)};
  }

  auto source = std::make_unique<GeneratedSource>();
  std::vector<Portion> portions;
  std::string description;
  for (const Unit each : all_units) {
    if (unit && unit != each) continue;
    const Request request = DesignReader{{}, loader}.read(each, options);
    const std::string part =
        fmt::format("{}, in {}", add_stimulus(*source, options, request, fallback, portions),
                    describe_modes(request.modes));
    if (part != description) description += (description.empty() ? "" : "; then ") + part;
  }
  return {std::move(source), description, std::nullopt, std::move(portions),
          read_user_core(options, loader)};
}

}  // namespace axfp::cli
