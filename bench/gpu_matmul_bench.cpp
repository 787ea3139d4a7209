// Matrix products in a GPU's memory, rounding and packing included, against ApproxTrain's scheme.
#include <array>
#include <optional>

#include "bench/approxtrain_scheme.hpp"
#include "bench/matmul_cases.hpp"
#include "gpu/device.hpp"
#include "gpu/status.hpp"
#include "luts/carry_fraction.hpp"

namespace axfp::bench {
namespace {

constexpr int gpu_size = 4096;
constexpr std::uint64_t gpu_elements = gpu_size * gpu_size;
constexpr const char* scheme_name = "matmul/approxtrain-scheme";

class GpuOperands {
 public:
  GpuOperands() {
    for (const int side : {0, 1}) {
      const std::vector<float> values = bell_values(gpu_elements, side + 1);
      floats_.at(side).upload(values, stream_);
      halves_.at(side).upload(as_bf16(values), stream_);
    }
    result_.reserve(gpu_elements);

    const Table table = tabulate({CoreKind::mbm, 7});
    std::vector<std::uint8_t> bytes;
    for (const std::uint32_t product : table.products()) {
      const CarryFraction entry = to_carry_fraction(product, 7).value();
      bytes.push_back(entry.carry << 7 | entry.fraction);
    }
    table_.upload(bytes, stream_);
    texture_.emplace(table_.data(), bytes.size());
  }

  void queue_baseline() {
    multiply_as_approxtrain(floats_[0].data(), floats_[1].data(), result_.data(), gpu_size,
                            texture_->object(), stream_.get());
  }

  void queue(const MatrixUnit& unit) {
    DeviceStream where{.stream = stream_.get()};
    gpu::check(cudaGetDevice(&where.device));
    unit.multiply(square_product(halves_[0].data(), halves_[1].data(), result_.data(), gpu_size),
                  {.device = where});
  }

  std::vector<float> results() const {
    std::vector<float> values(gpu_elements);
    result_.download(values, stream_);
    return values;
  }

  void time(benchmark::State& state, const std::function<void()>& queue_work) {
    const auto run = [&] {
      queue_work();
      gpu::check(cudaStreamSynchronize(stream_.get()));
      return gpu_elements * gpu_size;
    };
    run();  // The first launch loads the kernels.
    repeat(state, run);
  }

 private:
  gpu::Stream stream_ = gpu::make_stream();
  std::array<gpu::DeviceArray<float>, 2> floats_;
  std::array<gpu::DeviceArray<std::uint16_t>, 2> halves_;
  gpu::DeviceArray<float> result_;
  gpu::DeviceArray<std::uint8_t> table_;
  std::optional<gpu::Texture> texture_;
};

GpuOperands& gpu_operands() {
  use_gpu();
  static GpuOperands operands;
  return operands;
}

void register_gpu_product(const std::string& name, double ratio) {
  measure("matmul/gpu/" + name, [=](benchmark::State& state) {
    const MatrixUnit unit = matrix_unit(name, EngineKind::gpu);
    GpuOperands& operands = gpu_operands();
    operands.time(state, [&] { operands.queue(unit); });
    if (name != "table") return;
    const std::vector<float> ours = operands.results();
    operands.queue_baseline();
    if (operands.results() != ours) state.SkipWithError("the baseline's results differ");
  })->Iterations(5);
  want_ratio("matmul/gpu/" + name, scheme_name, ratio);
}

}  // namespace

void register_gpu_matmul() {
  if (!gpu_status().works) return;
  measure(scheme_name, [](benchmark::State& state) {
    gpu_operands().time(state, [] { gpu_operands().queue_baseline(); });
  })->Iterations(5);
  for (const char* name : {"table", "integer-table", "exact", "acc", "drum", "mbm"})
    register_gpu_product(name, 6);
  for (const char* name : {"mitchell", "lmul"}) register_gpu_product(name, 9);
  for (const char* name : {"hopper", "bf16-sums"}) register_gpu_product(name, 0);
  want_rate("matmul/gpu/hopper", 3e12);
}

}  // namespace axfp::bench
