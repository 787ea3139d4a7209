#include "cli/common_options.hpp"

#include "design/packed_words.hpp"
#include "design/user_rtl.hpp"
#include "import/loader/dut_loader.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp::cli {

const Unit* optional_unit(const Options& options) {
  return options.positionals().empty() ? nullptr : &parse_unit(options.positionals().front());
}

const Unit& required_unit(const Options& options) {
  if (const Unit* unit = optional_unit(options)) return *unit;
  throw InputError{"name a unit after the command: {}", unit_names()};
}

void refuse_words_after(const Options& options, std::size_t count) {
  if (options.positionals().size() > count) {
    throw InputError{"unexpected argument '{}'", excerpt(options.positionals()[count])};
  }
}

std::shared_ptr<const UserRtl> read_rtl_dir(const Options& options) {
  const auto folder = options.text("rtl-dir");
  return folder ? read_user_rtl(*folder) : nullptr;
}

Request read_request(const Invocation& invocation) {
  if (invocation.request) return *invocation.request;
  const Options& options = invocation.options;
  Request request =
      DesignReader{{}, make_code_loader(invocation.context)}.read(required_unit(options), options);
  request.design.rtl = read_rtl_dir(options);
  return request;
}

Operations read_operands(const Invocation& invocation, const Design& design, Mode mode) {
  const std::vector<std::string>& words = invocation.options.positionals();
  const std::vector<OperandColumn> columns = operand_columns(design);
  std::vector<std::vector<std::uint64_t>> values;
  for (std::size_t k = 1; k < words.size(); ++k) {
    values.push_back(parse_packed_operand(words[k], columns[(k - 1) % columns.size()].format,
                                          saturates(design), design.lanes, invocation.context));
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

std::optional<EngineKind> read_engine(const Options& options) {
  const auto name = options.text("engine");
  return name ? std::optional{parse_engine(*name)} : std::nullopt;
}

std::optional<Sampling> read_sampling(const Options& options) {
  constexpr std::array names{"samples", "seed", "length", "distribution"};
  if (std::ranges::none_of(names, [&](const char* name) { return options.has(name); }))
    return std::nullopt;
  const auto count = options.number("samples", Sampling::min_count, Sampling::max_count);
  Sampling sampling{
      count.value_or(Sampling{}.count),
      options.number("seed").value_or(default_seed),
      {.length = options.number("length", 1, SumSampling::max_length), .count = count}};
  if (const auto name = options.text("distribution"))
    sampling.sums.distribution = parse_distribution(*name);
  return sampling;
}

void require_writable_reports(const Options& options) {
  for (const char* name : {"json", "junit"}) {
    if (const auto path = options.text(name)) require_writable(*path);
  }
}

}  // namespace axfp::cli
