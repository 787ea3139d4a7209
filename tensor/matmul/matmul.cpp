#include "tensor/matmul/matmul.hpp"

#include <algorithm>

#include "sim/engines/engine_plan.hpp"
#include "support/error.hpp"
#include "tensor/matmul/chains.hpp"
#include "tensor/matmul/cuda/product.hpp"
#include "tensor/matmul/plan.hpp"
#include "tensor/matmul/scales.hpp"
#include "tensor/matmul/shape.hpp"
#include "tensor/matmul/simd/product.hpp"

namespace axfp {
namespace {

/// Numbers the elements in strips of columns, so that neighbours share both rows and columns.
matmul::MatrixElement element_at(const matmul::Shape& shape, std::int64_t number) {
  constexpr std::int64_t strip_columns = 32;
  const std::int64_t in_matrix = number % (shape.rows * shape.columns);
  const std::int64_t first_column = in_matrix / (shape.rows * strip_columns) * strip_columns;
  const std::int64_t width = std::min(strip_columns, shape.columns - first_column);
  const std::int64_t in_strip = in_matrix - first_column * shape.rows;
  return {number / (shape.rows * shape.columns), in_strip / width, first_column + in_strip % width};
}

void multiply_by_chains(matmul::Chains& chains, const MatrixProduct& product, int jobs,
                        const std::function<void()>& poll) {
  const matmul::Shape shape = matmul::shape_of(product);
  const std::int64_t count = shape.elements();
  const std::int64_t run =
      std::clamp(matmul::divide_up(count, jobs), std::int64_t{64}, chains.width());
  matmul::run_tasks(matmul::divide_up(count, run), jobs, poll, [&] {
    return [&](std::int64_t task, const matmul::Checkpoint& checkpoint) {
      std::vector<matmul::MatrixElement> elements;
      for (std::int64_t number = task * run; number < std::min((task + 1) * run, count); ++number)
        elements.push_back(element_at(shape, number));
      chains.compute(product, elements, checkpoint);
    };
  });
}

}  // namespace

struct MatrixUnit::State {
  State(const Design& design, Mode mode, EngineKind kind, const Context& context)
      : engine{kind},
        jobs{context.jobs},
        formats{matmul::value_formats(design)},
        chains{design, mode, kind, context} {
    if (kind == EngineKind::cpu || kind == EngineKind::gpu) plan = matmul::make_plan(design, mode);
    if (kind == EngineKind::gpu) device = matmul::cuda::make_product(design, mode, plan);
  }

  EngineKind engine;
  int jobs;
  matmul::ValueFormats formats;
  matmul::Chains chains;
  std::optional<matmul::Plan> plan;
  std::unique_ptr<matmul::cuda::Product> device;
};

MatrixUnit::MatrixUnit(const Design& design, Mode mode, EngineKind engine, const Context& context) {
  validate(LoadedDesign{design, {mode}});
  if (design.unit->kind != UnitKind::dot)
    throw InputError{"a matrix product needs a dot unit, not {}", design.unit->name};
  state_ = std::make_unique<State>(
      design, mode, choose_engine(Work::many_results, engine, design, context), context);
}

MatrixUnit::~MatrixUnit() = default;

void MatrixUnit::multiply(const MatrixProduct& given, const MatmulOptions& options) const {
  matmul::validate(given);
  if (options.device && !state_->device) {
    throw InputError{"the {} engine can't read a GPU's memory: use gpu, or copy to the host",
                     to_string(state_->engine)};
  }
  const matmul::Shape shape = matmul::shape_of(given);
  if (shape.elements() == 0) return;
  if (options.device) return state_->device->multiply(given, options);

  const int jobs = std::max(options.jobs > 0 ? options.jobs : state_->jobs, 1);
  MatrixProduct product = given;
  std::vector<std::int32_t> scale_buffer;
  if (options.scaling != Scaling::none) {
    if (options.found_scales == nullptr) scale_buffer.resize(matmul::scale_count(shape));
    const matmul::ScaleRules rules{state_->formats, shape.depth};
    product = matmul::with_scales(
        given, scale_buffer.empty() ? options.found_scales : scale_buffer.data(),
        [&](const Matrix& lines, std::int32_t* scales) {
          matmul::find_scales(lines, options.scaling, rules, scales, jobs, options.poll);
        });
  }
  if (state_->device) return state_->device->multiply(product, {.poll = options.poll});
  if (state_->plan && shape.depth > 0)
    return matmul::simd::multiply(*state_->plan, state_->chains, product, jobs, options.poll);
  multiply_by_chains(state_->chains, product, runs_on_gpu(state_->engine) ? 1 : jobs, options.poll);
}

}  // namespace axfp
