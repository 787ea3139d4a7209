#include "analysis/error/operand_file.hpp"

#include <algorithm>
#include <utility>

#include "analysis/error/operands/text_reader.hpp"
#include "luts/npy.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

/// Puts the file's name ahead of any InputError.
template <class Work>
auto naming_file(const std::string& name, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError{"{}: {}", name, error.what()};
  }
}

}  // namespace

OperandFile::OperandFile(const fs::path& path, const Context& context) : name_{path.string()} {
  const std::string bytes = read_file(path, max_bytes);
  hash_ = content_hash({bytes});
  table_ = std::make_shared<const operands::OperandData>(
      is_npy(bytes) ? naming_file(name_, [&] { return operands::read_array(bytes); })
                    : operands::read_operand_text(bytes, name_, context));
  if (table_->size() == 0) throw InputError{"{}: it holds no values", name_};
}

Population OperandFile::sums(const Design& design, Mode mode, const Sampling& sampling) const {
  if (sampling.sums.distribution)
    throw InputError{"--distribution and --operands contradict each other"};
  const std::uint64_t columns = table_->columns;
  const std::uint64_t rows = table_->size() / columns;
  const auto at = [table = table_, format = design.format,
                   is_saturated = saturates(design)](std::uint64_t k) {
    return k < table->size() ? table->bits_at(k, format, is_saturated) : 0;
  };
  const std::uint64_t length =
      sampling.sums.length.value_or(std::min(rows, SumSampling::usual_length));
  if (columns == 2 && length <= rows && !sampling.sums.count) {
    const std::uint64_t count = Range{0, rows}.block_count(length);
    return {make_stimulus(design, Source::all, {mode}),
            {{0, count}},
            fmt::format("all {} in {}, in order, as {} of {}{}", counted(rows, "pair"), name_,
                        counted(count, "sum"), rows % length != 0 ? "up to " : "",
                        counted(length, "product")),
            [=](std::uint64_t index, int column) { return at(2 * index + column); },
            length};
  }
  Population population = sampled_sums(
      design, mode, sampling,
      fmt::format("the {} in {}", counted(rows, columns == 2 ? "pair" : "value"), name_));
  population.own = [=, seed = sampling.seed](std::uint64_t index, int column) {
    if (columns == 2) return at(RandomStream{seed, index}.next() % rows * 2 + column);
    return at(RandomStream{seed, 2 * index + column}.next() % rows);
  };
  return population;
}

bool OperandFile::is_pool_for(const Design& design) const {
  return table_->columns == 1 &&
         operand_columns(design).size() > (design.random_bits > 0 ? 2U : 1U);
}

Population OperandFile::population(const Design& design, Mode mode, Sampling sampling) const {
  naming_file(name_, [&] { operands::require_one_reading(*table_, design.format); });
  if (design.unit->makes_sums) return sums(design, mode, sampling);
  const std::uint64_t samples = sampling.count;
  const std::uint64_t seed = sampling.seed;
  const std::uint64_t rows = table_->size() / table_->columns;
  const auto at = [table = table_, format = design.format, is_saturated = saturates(design)](
                      std::uint64_t k) { return table->bits_at(k, format, is_saturated); };
  Population population{make_stimulus(design, Source::all, {mode}, seed), {{0, rows}}};
  // The file has only values. Stochastic rounding's operand is drawn.
  const int random_bits = design.random_bits;
  const std::size_t columns = population.stimulus.columns - (random_bits > 0 ? 1 : 0);
  if (table_->columns != 1 && table_->columns != columns) {
    throw InputError{"{}: it holds pairs, but {} takes {}", name_, design.unit->name,
                     counted(columns, "column")};
  }
  if (table_->columns == columns) {
    population.description =
        fmt::format("all {} in {}", counted(rows, columns == 1 ? "value" : "pair"), name_);
    population.own = [=](std::uint64_t index, int column) {
      if (std::cmp_less(column, columns)) return at(columns * index + column);
      return RandomStream{seed, index}.next() >> (64 - random_bits);
    };
  } else if (columns == 2 && rows * rows <= samples) {
    population.pieces = {{0, rows * rows}};
    population.description = fmt::format("all {} of the {} in {}", counted(rows * rows, "pair"),
                                         counted(rows, "value"), name_);
    population.own = [=](std::uint64_t index, int column) {
      return at(column == 0 ? index / rows : index % rows);
    };
  } else {
    population.stimulus.source = Source::sampled;
    population.pieces = {{0, samples}};
    population.description =
        fmt::format("a sample of {} of the {} in {}, from seed {}", counted(samples, "pair"),
                    counted(rows, "value"), name_, seed);
    population.own = [=](std::uint64_t index, int column) {
      RandomStream stream{seed, index};
      while (column-- > 0) stream.next();
      return at(stream.next() % rows);
    };
  }
  return population;
}

}  // namespace axfp
