#include "design/population.hpp"

#include <bit>

#include "design/design.hpp"
#include "design/nearest_operand.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {

void Population::fill(Range range, Operations& operations) const {
  if (!own) return generate(stimulus, range, operations);
  operations.reset(stimulus.columns, range.count);
  for (int column = 0; column < stimulus.columns; ++column) {
    for (std::uint64_t k = 0; k < range.count; ++k)
      operations.column(column)[k] = own(range.first + k, column);
  }
  std::fill_n(operations.modes().begin(), range.count, stimulus.modes.pick(0));
}

void Population::add_negatives(Operations& operations) const {
  for (std::size_t row = 0, rows = has_both_signs ? operations.size() : 0; row < rows; ++row) {
    Operation negative = operations[row];
    negative.operands[0] ^= stimulus.format.sign_mask();
    // Some formats have their NaN in the place of -0.
    if (!stimulus.format.is_nan(negative.operands[0])) operations.push_back(negative);
  }
}

Distribution parse_distribution(std::string_view text) {
  if (text == "normal") return Distribution::normal;
  if (text == "uniform") return Distribution::uniform;
  if (text == "positive") return Distribution::positive;
  throw InputError{"unknown --distribution '{}': use normal, uniform or positive", excerpt(text)};
}

std::string_view describe(Distribution distribution) {
  switch (distribution) {
    case Distribution::uniform: return "the uniform distribution on (-1, 1]";
    case Distribution::positive: return "the uniform distribution on (0, 1]";
    case Distribution::normal: break;
  }
  return "the standard normal distribution";
}

void validate(const Sampling& sampling, const Design& design) {
  const auto& [length, distribution, sums] = sampling.sums;
  const std::uint64_t count = sums.value_or(sampling.count);
  if (count < Sampling::min_count || count > Sampling::max_count)
    throw InputError{"a sample has {} to 2^40 operations, not {}", Sampling::min_count, count};
  if ((length || distribution) && !design.unit->makes_sums) {
    throw InputError{"--{} does not apply to {}, which makes no sums",
                     length ? "length" : "distribution", design.unit->name};
  }
  if (length && (*length == 0 || *length > SumSampling::max_length))
    throw InputError{"a sum has 1 to 2^20 products, not {}", *length};
}

Population sampled_sums(const Design& design, Mode mode, const Sampling& sampling,
                        std::string_view origin) {
  const std::uint64_t length = sampling.sums.length.value_or(SumSampling::usual_length);
  const std::uint64_t count = sampling.sums.count.value_or(
      std::max((std::uint64_t{1} << 22) / length, Sampling::min_count));
  return {
      .stimulus = make_stimulus(design, Source::sampled, {mode}, sampling.seed),
      .pieces = {{0, count}},
      .description = fmt::format("{} of {} each, drawn from {} with seed {}", counted(count, "sum"),
                                 counted(length, "product"), origin, sampling.seed),
      .length = length};
}

std::uint64_t nearest_value(Format format, double value, bool saturates) {
  const Mode mode{Rounding::nearest, Denormals::allow};
  return nearest_operand(detail::read(fp64, mode, std::bit_cast<std::uint64_t>(value)), format,
                         saturates);
}

}  // namespace axfp
