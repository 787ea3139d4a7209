#include "tensor/matmul/simd/product.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include "tensor/matmul/rare_operands.hpp"
#include "tensor/matmul/shape.hpp"
#include "tensor/matmul/simd/doubles.hpp"
#include "tensor/matmul/simd/flush_scope.hpp"
#include "tensor/matmul/simd/panel_loops.hpp"
#include "tensor/matmul/tile_reader.hpp"

namespace axfp::matmul::simd {
namespace {

/// The fewest products for which it pays to start a thread.
constexpr double products_per_thread = 1 << 20;

/// Some rows, or some columns, of a matrix.
struct Span {
  std::int64_t first;
  std::int64_t count;
  /// `count`, rounded up to whole strips or operations.
  int padded;
};

/// Rounds part of a matrix to words, in strips of rows.
class Packer {
 public:
  /// Each row is multiplied by its scale first. All rows of a strip with a rare word are marked.
  void pack(const Matrix& matrix, const Encoding& encoding, std::int64_t batch, Span rows,
            Span columns, int strip, std::uint32_t* words, std::vector<bool>& marks) {
    reader_.choose_columns(matrix, columns.first, columns.count);
    for (int first = 0; first < rows.padded; first += strip, words += values_.size()) {
      const Span some{rows.first + first, std::min<std::int64_t>(strip, rows.count - first), strip};
      encode(encoding, read_chosen_columns(matrix, batch, some, columns), words);
      if (clear_rare_words({words, values_.size()}))
        std::fill_n(marks.begin() + first, strip, true);
    }
  }

  /// The values of one strip, column after column. They last until the next call.
  std::span<double> read_strip(const Matrix& matrix, std::int64_t batch, Span rows, Span columns) {
    reader_.choose_columns(matrix, columns.first, columns.count);
    return read_chosen_columns(matrix, batch, rows, columns);
  }

 private:
  std::span<double> read_chosen_columns(const Matrix& matrix, std::int64_t batch, Span rows,
                                        Span columns) {
    values_.resize(rows.padded * columns.padded);
    if (rows.count * columns.count < std::ssize(values_)) std::ranges::fill(values_, 0);
    reader_.choose_rows(matrix, batch, rows.first, rows.count);
    reader_.read(matrix, [&](std::int64_t row) {
      const double factor = power_of_two(clamped_scale(row_scale(matrix, batch, rows.first + row)));
      return [to = &values_[row], factor, step = rows.padded](double value) mutable {
        *to = value * factor;
        to += step;
      };
    });
    return values_;
  }

  TileReader reader_;
  std::vector<double> values_;
};

/// Writes the scales of some rows' blocks, in strips of rows. Returns null if there are none. A NaN
/// marks its row.
const float* pack_block_scales(const Matrix& matrix, const SumRules& rules, std::int64_t batch,
                               Span rows, Span columns, int strip, std::vector<float>& scales,
                               std::vector<bool>& marks) {
  if (rules.block == 0) return nullptr;
  const int blocks = columns.padded / rules.block;
  scales.assign(rows.padded * blocks, 1);
  for (int block = 0; block * rules.block < columns.count; ++block) {
    const std::uint8_t* const bits = block_scales_at(
        matrix, batch, columns.first / rules.block + block, matrix.layout.rows.size());
    for (int row = 0; row < rows.count; ++row) {
      const float scale = scale_value(rules.scale_format, bits[rows.first + row]);
      if (std::isnan(scale)) {
        marks[row] = true;
      } else {
        scales[(row / strip * blocks + block) * strip + row % strip] = scale;
      }
    }
  }
  return scales.data();
}

/// Finishes the results of some marked rows of a product with some of its columns.
void finish_rare_rows(const RareLines& lines, const MatrixProduct& product, std::int64_t batch,
                      Span rows, const std::vector<bool>& marks, Span columns) {
  std::vector<std::pair<std::int64_t, std::uint32_t>> infinities;
  for (std::int64_t row = rows.first; row < rows.first + rows.count; ++row) {
    if (!marks[row - rows.first]) continue;
    infinities.clear();
    std::uint32_t of_row = 0;
    const Position start = row_position(lines.own, batch, row);
    for (std::int64_t k = 0; k < lines.own.layout.columns.size() && of_row != final_nan; ++k) {
      const std::uint32_t meaning = lines.meaning(batch, row, start, k);
      if ((meaning & fraction_bits) != 0) {
        of_row = meaning;
      } else if (meaning != 0) {
        infinities.emplace_back(k, meaning);
      }
    }
    if (of_row == 0 && infinities.empty()) continue;
    for (std::int64_t column = columns.first; column < columns.first + columns.count; ++column) {
      const Position other = row_position(lines.others, batch, column);
      std::uint32_t total = of_row;
      for (const auto& [k, infinity] : infinities) {
        if (total == final_nan) break;
        total =
            lines.with_product(total, infinity, other, row_scale(lines.others, batch, column), k);
      }
      float& result = product.result[product.result_layout.offset(batch, row, column)];
      result = std::bit_cast<float>(with_rare_total(std::bit_cast<std::uint32_t>(result), total));
    }
  }
}

/// One product, transposed if that suits the kernels better.
struct Job {
  const Plan& plan;
  Chains& chains;
  const MatrixProduct& given;
  bool is_transposed;
  /// Whether it runs on the fused kernels, or else on the one in double precision.
  bool is_fused;
  MatrixProduct product;
  const Encodings& encodings;
  Shape block_size;
};

bool expands_table(const Plan& plan) { return plan.is_fused && plan.rules().index_bits != 0; }

class BlockWorker {
 public:
  explicit BlockWorker(const Job& job)
      : job_{job},
        left_(job.block_size.rows * job.block_size.depth),
        right_(job.block_size.columns * job.block_size.depth),
        sums_(job.block_size.rows * job.block_size.columns) {
    if (expands_table(job.plan) && job.block_size.rows >= least_expanded_rows)
      expansion_.resize(expansion_floats);
  }

  void compute(const Block& block, const Checkpoint& checkpoint) {
    const std::int64_t batch = block.first.batch;
    const Span rows = span_of(block.first.rows, block.size.rows, strip_rows);
    const Span columns = span_of(block.first.columns, block.size.columns, strip_columns);
    const MatrixProduct& product = job_.product;
    const Matrix right = transposed(product.b);
    read_factors(product.a, batch, rows, row_factors_);
    read_factors(right, batch, columns, column_factors_);
    start(batch, rows, columns);
    rare_rows_.assign(rows.padded, false);
    rare_columns_.assign(columns.padded, false);

    const int promote = job_.plan.formats.promote;
    if (promote != 0) totals_ = std::exchange(sums_, AlignedVector<float>(sums_.size()));
    for (std::int64_t k = 0; k < block.size.depth;) {
      checkpoint();
      const Span steps = span_of(k, pass_depth(k, job_.block_size.depth, block.size.depth, promote),
                                 job_.plan.rules().terms);
      add_products(product.a, right, batch, rows, columns, steps);
      k += steps.count;
      if (promote == 0 || (k % promote != 0 && k < block.size.depth)) continue;
      for (std::size_t n = 0; n < sums_.size(); ++n) totals_[n] += std::exchange(sums_[n], 0.0F);
    }
    if (promote != 0) std::swap(sums_, totals_);
    finish(batch, rows, columns, checkpoint);
  }

 private:
  static Span span_of(std::int64_t first, std::int64_t count, int unit) {
    return {first, count, static_cast<int>(round_up(count, unit))};
  }

  void add_products(const Matrix& left, const Matrix& right, std::int64_t batch, Span rows,
                    Span columns, Span steps) {
    const Orientation& side = job_.plan.oriented(job_.is_transposed);
    const SumRules& rules = side.rules;
    packer_.pack(left, job_.encodings.left, batch, rows, steps, strip_rows, left_.data(),
                 rare_rows_);
    packer_.pack(right, job_.encodings.right, batch, columns, steps, strip_columns, right_.data(),
                 rare_columns_);
    const Panels panels{
        left_.data(),
        right_.data(),
        sums_.data(),
        rows.padded,
        columns.padded,
        steps.padded,
        side.table.data(),
        job_.plan.oriented(!job_.is_transposed).table.data(),
        expansion_.data(),
        pack_block_scales(left, rules, batch, rows, steps, strip_rows, left_scales_, rare_rows_),
        pack_block_scales(right, rules, batch, columns, steps, strip_columns, right_scales_,
                          rare_columns_),
        job_.plan.called_core ? &*job_.plan.called_core : nullptr,
        job_.is_transposed};
    if (job_.is_fused) return accumulate_fused(rules, panels);
    accumulate_doubles(rules, panels, widened_);
  }

  /// The power of two that scales each of some rows.
  static void read_factors(const Matrix& matrix, std::int64_t batch, Span rows,
                           std::vector<double>& factors) {
    factors.assign(rows.padded, 1);
    for (int row = 0; row < rows.count; ++row)
      factors[row] = power_of_two(clamped_scale(row_scale(matrix, batch, rows.first + row)));
  }

  /// The values of c for the strip of the block's columns from `first` on, row after row.
  std::span<double> read_addends(std::int64_t batch, Span rows, Span columns, int first) {
    const auto width = std::min<std::int64_t>(strip_columns, columns.count - first);
    Matrix c = transposed(job_.product.c);
    c.scales = nullptr;
    return packer_.read_strip(c, batch, {columns.first + first, width, strip_columns}, rows);
  }

  StripScales scales_of_strip(Span rows, int first) const {
    return {{row_factors_.data(), static_cast<std::size_t>(rows.count)},
            &column_factors_[first],
            sum_share(job_.plan.formats.sums)};
  }

  void start(std::int64_t batch, Span rows, Span columns) {
    if (job_.product.c.data == nullptr) return std::fill(sums_.begin(), sums_.end(), 0);
    std::vector<std::uint32_t> words(strip_columns * rows.padded);
    for (int first = 0; first < columns.padded; first += strip_columns) {
      const std::span addends = read_addends(batch, rows, columns, first);
      if (is_scaled(job_.product)) scale_addends(scales_of_strip(rows, first), addends.data());
      encode(job_.encodings.first, addends, words.data());
      std::ranges::transform(words, &sums_[first * rows.padded],
                             [](std::uint32_t word) { return std::bit_cast<float>(word); });
    }
  }

  /// Returns whether any result is unfinished.
  bool store(std::int64_t batch, Span rows, Span columns) {
    const MatrixLayout& layout = job_.product.result_layout;
    std::vector<float*> lines(rows.count);
    for (int row = 0; row < rows.count; ++row)
      lines[row] = job_.product.result + layout.offset(batch, rows.first + row, 0);

    bool has_unfinished = false;
    for (int first = 0; first < columns.count; first += strip_columns) {
      const auto width = std::min<std::int64_t>(strip_columns, columns.count - first);
      std::array<std::int64_t, strip_columns> offsets{};
      for (int column = 0; column < width; ++column)
        offsets[column] = layout.columns[columns.first + first + column].offset;
      const auto strip = std::span{sums_}.subspan(first * rows.padded, rows.count * strip_columns);
      mark_unfinished(strip, job_.plan.infinity_is_final);
      if (is_scaled(job_.product)) {
        const bool has_c = job_.product.c.data != nullptr;
        unscale_sums(scales_of_strip(rows, first),
                     has_c ? read_addends(batch, rows, columns, first).data() : nullptr,
                     strip.data());
      }
      for (int row = 0; row < rows.count; ++row) {
        const float* sums = &strip[row * strip_columns];
        for (int column = 0; column < width; ++column) {
          lines[row][offsets[column]] = sums[column];
          has_unfinished |= std::isnan(sums[column]);
        }
      }
    }
    return has_unfinished;
  }

  void finish(std::int64_t batch, Span rows, Span columns, const Checkpoint& checkpoint) {
    const MatrixProduct& product = job_.product;
    const bool has_unfinished = store(batch, rows, columns);
    if (std::ranges::count(rare_rows_, true) + std::ranges::count(rare_columns_, true) > 0) {
      finish_rare_rows(rare_lines_of(job_.plan, product, job_.is_transposed, job_.encodings.left),
                       product, batch, rows, rare_rows_, columns);
      const MatrixProduct other = transposed(product);
      finish_rare_rows(rare_lines_of(job_.plan, other, !job_.is_transposed, job_.encodings.right),
                       other, batch, columns, rare_columns_, rows);
    } else if (!has_unfinished) {
      return;
    }

    // In strips, so that neighbours share both their rows and their columns.
    std::vector<MatrixElement> unfinished;
    for (std::int64_t first = 0; first < columns.count; first += strip_columns) {
      const std::int64_t end = columns.first + std::min(first + strip_columns, columns.count);
      for (std::int64_t row = rows.first; row < rows.first + rows.count; ++row) {
        const float* const line = product.result + product.result_layout.offset(batch, row, 0);
        for (std::int64_t column = columns.first + first; column < end; ++column) {
          if (!is_unfinished(line[product.result_layout.columns[column].offset])) continue;
          unfinished.push_back(job_.is_transposed ? MatrixElement{batch, column, row}
                                                  : MatrixElement{batch, row, column});
        }
        if (std::ssize(unfinished) + strip_columns > job_.chains.width())
          job_.chains.compute(job_.given, std::exchange(unfinished, {}), checkpoint);
      }
    }
    job_.chains.compute(job_.given, unfinished, checkpoint);
  }

  const Job& job_;
  Packer packer_;
  /// The lines that may hold a rare operand.
  std::vector<bool> rare_rows_;
  std::vector<bool> rare_columns_;
  std::vector<double> row_factors_;
  std::vector<double> column_factors_;
  AlignedVector<std::uint32_t> left_;
  AlignedVector<std::uint32_t> right_;
  AlignedVector<float> sums_;
  /// The sum of c and the finished parts, if the plan promotes.
  AlignedVector<float> totals_;
  AlignedVector<float> expansion_;
  std::vector<float> left_scales_;
  std::vector<float> right_scales_;
  WidenedPanels widened_;
};

/// The estimated time of a product, in units of one multiplication. Expanding a column costs as
/// much as a few hundred rows.
double cost_of(const Plan& plan, std::int64_t rows, std::int64_t columns) {
  const std::int64_t expansion = expands_table(plan) ? 256 : 0;
  const std::int64_t padded = round_up(rows, strip_rows);
  return static_cast<double>(round_up(columns, strip_columns)) *
         static_cast<double>(padded + std::min(expansion, 5 * padded));
}

const Encodings& encodings_for(const Orientation& side, bool is_fused) {
  const RoundingRules& rules = side.rules.sums;
  if (!is_fused) return side.raised;
  if (!rules.mode.flushes()) return side.balanced;
  return FlushScope::works && !rules.is_tiny_before_rounding ? side.wide : side.moderate;
}

}  // namespace

void multiply(const Plan& plan, Chains& chains, const MatrixProduct& product, int jobs,
              const std::function<void()>& poll) {
  Shape shape = shape_of(product);
  const bool is_transposed =
      cost_of(plan, shape.columns, shape.rows) < cost_of(plan, shape.rows, shape.columns);
  if (is_transposed) std::swap(shape.rows, shape.columns);

  const double products = static_cast<double>(shape.elements()) * static_cast<double>(shape.depth);
  const int threads = static_cast<int>(std::clamp<double>(products / products_per_thread, 1, jobs));
  // A pass over a block stays well under a second, so that the product can be cancelled promptly.
  const std::int64_t side = plan.is_fused ? 1024 : 512;
  const std::int64_t expansion_bytes = expands_table(plan) ? expansion_floats * sizeof(float) : 0;
  const Blocking blocks{
      shape,
      {1, strip_rows, strip_columns, plan.rules().terms},
      {1, side, side, 128},
      std::max(scratch_budget(product) / threads - expansion_bytes, std::int64_t{1} << 17),
      threads};
  const bool is_fused = plan.is_fused && has_fused_multiply_add();
  const Job job{plan,
                chains,
                product,
                is_transposed,
                is_fused,
                is_transposed ? transposed(product) : product,
                encodings_for(plan.oriented(is_transposed), is_fused),
                blocks.size()};
  run_tasks(blocks.count(), threads, poll, [&] {
    return [&, worker = BlockWorker{job}](std::int64_t task, const Checkpoint& checkpoint) mutable {
      worker.compute(blocks[task], checkpoint);
    };
  });
}

}  // namespace axfp::matmul::simd
