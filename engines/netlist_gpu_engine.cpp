#include "engines/netlist_gpu_engine.hpp"

#include <algorithm>
#include <array>

#include "design/dut.hpp"
#include "engines/gpu_engine.hpp"
#include "gpu/device_operations.hpp"
#include "gpu/device_reference.hpp"
#include "gpu/loaded_kernel.hpp"
#include "gpu/netlist_kernels.hpp"
#include "gpu/tensor_core.hpp"

namespace axfp {
namespace {

constexpr unsigned block_threads = 128;
constexpr std::uint64_t block_operations = block_threads * slice_bits;

/// Results wait in device memory between kernels: up to 12 bytes each when counting, else 68.
constexpr std::uint64_t counted_chunk = std::uint64_t{1} << 27;
constexpr std::uint64_t listed_chunk = std::uint64_t{1} << 22;

class GpuNetlistEngine final : public NetlistEngine {
 public:
  GpuNetlistEngine(const Design& design, const SliceLayout& layout, const std::string& code,
                   const std::optional<TensorDesign>& silicon)
      : layout_{layout},
        columns_{operand_columns(design)},
        has_dut_{design.dut != nullptr},
        rule_{silicon ? beside_tensor_core(match_rule(design)) : match_rule(design)},
        silicon_{silicon},
        kernel_{code, "netlist"},
        reference_{design, fastest_table_memory(design.core.mant()), stream_} {}

  void evaluate(OperationSpan operations, std::span<Result> results) override {
    if (results.empty()) return;
    const Range all{0, operations.size()};
    operations_.upload(operations, stream_);
    results_.reserve(all.count);
    gpu::unpack_results(run_listed(all), all, results_.data(), stream_.get());
    results_.download(results, stream_);
  }

  std::uint64_t digest(const Stimulus& stimulus, Range range) override {
    std::uint64_t sum = 0;
    for_each_chunk(stimulus, range, [&](Range chunk, const gpu::NetlistResults& found) {
      sum += with_totals([&](gpu::DeviceTotals* totals) {
               gpu::compare_results(found, nullptr, chunk, totals, stream_.get());
             }).digest;
    });
    return sum;
  }

  Comparison compare(const Stimulus& stimulus, Range range, WithDigest with_digest) override {
    if (silicon_) silicon_->require_modes(stimulus.modes);
    Comparison all;
    for_each_chunk(stimulus, range, [&](Range chunk, const gpu::NetlistResults& found) {
      if (!stimulus.is_space()) run_reference();
      gpu::DeviceTotals totals = compare_part(stimulus, chunk, found, with_digest);
      all.digest += totals.digest;
      if (has_dut_ && (totals.mismatches > 0 || rule_.ignored != 0)) {
        for (std::uint64_t number = 0; number < chunk.block_count(listed_chunk); ++number)
          classify(stimulus, chunk.block(number, listed_chunk), found, all);
        return;
      }
      all.mismatches += totals.mismatches;
      // A pass finds only the lowest mismatch, so the next one takes another.
      while (totals.mismatches > 0 && all.lowest.size() < Comparison::max_listed) {
        const std::uint64_t index = totals.lowest;
        all.lowest.push_back({index, operation_at(stimulus, index)});
        if (totals.mismatches == 1) break;
        totals = compare_part(stimulus, {index + 1, chunk.count - (index + 1 - chunk.first)}, found,
                              WithDigest::no);
      }
    });
    return all;
  }

 private:
  template <class Use>
  void for_each_chunk(const Stimulus& stimulus, Range range, Use use) {
    const std::uint64_t size = stimulus.is_space() ? counted_chunk : listed_chunk;
    for (std::uint64_t number = 0; number < range.block_count(size); ++number) {
      const Range chunk = range.block(number, size);
      if (stimulus.is_space()) {
        use(chunk, run_counting(stimulus, chunk));
        continue;
      }
      reference_.kernels.generate(reference_.design, stimulus, chunk,
                                  operations_.reset(stimulus.columns, chunk.count), stream_.get());
      use(chunk, run_listed(chunk));
    }
  }

  /// From operations_ to results_. A tensor core's inputs are too many to be a space, so all of its
  /// comparisons come through here.
  void run_reference() {
    const OperationSpan operations = operations_.view();
    results_.reserve(operations.size());
    if (silicon_) {
      gpu::check(
          gpu::run_tensor_core(silicon_->instruction, operations, results_.data(), stream_.get()));
    } else {
      reference_.kernels.batch(reference_.design, operations, results_.data(), stream_.get());
    }
  }

  template <class Launch>
  gpu::DeviceTotals with_totals(Launch launch) {
    gpu::DeviceTotals totals;
    totals_.upload({&totals, 1}, stream_);
    launch(totals_.data());
    totals_.download({&totals, 1}, stream_);
    return totals;
  }

  gpu::DeviceTotals compare_part(const Stimulus& stimulus, Range part,
                                 const gpu::NetlistResults& found, WithDigest with_digest) {
    return with_totals([&](gpu::DeviceTotals* totals) {
      if (stimulus.is_space()) {
        reference_.kernels.compare(reference_.design, stimulus, part, found,
                                   with_digest == WithDigest::yes, totals, stream_.get());
      } else {
        gpu::compare_results(found, results_.data(), part, totals, stream_.get());
      }
    });
  }

  /// The slower pass that a DUT needs where it fails, or where its rule leaves classes out.
  void classify(const Stimulus& stimulus, Range range, const gpu::NetlistResults& found,
                Comparison& all) {
    const gpu::OperationSink sink = operations_.reset(stimulus.columns, range.count);
    unflushed_.reserve(range.count);
    reference_.kernels.generate(reference_.design, stimulus, range, sink, stream_.get());
    run_reference();
    gpu::allow_denormals(sink.modes, range.count, stream_.get());
    reference_.kernels.batch(reference_.design, operations_.view(), unflushed_.data(),
                             stream_.get());
    gpu::JudgedOperations judged{operations_.view(), range.first, results_.data(),
                                 unflushed_.data()};
    std::ranges::transform(columns_, judged.formats.begin(), &OperandColumn::format);

    const auto totals_from = [&](std::uint64_t first) {
      gpu::ClassTotals totals;
      class_totals_.upload({&totals, 1}, stream_);
      gpu::classify_results(found, judged, {first, range.count - (first - range.first)},
                            class_totals_.data(), stream_.get());
      class_totals_.download({&totals, 1}, stream_);
      return totals;
    };
    gpu::ClassTotals totals = totals_from(range.first);
    all.by_class.ignored += totals.ignored;
    for (int kind = 0; kind < operation_class_count; ++kind) {
      const auto [digest, count, lowest] = totals.classes[kind];
      ClassTally::Class& tally = all.by_class.classes[kind];
      tally.count += count;
      all.mismatches += count;
      if (count > 0 && !tally.example)
        tally.example = example_at(stimulus, lowest, found, range.first);
    }
    while (all.lowest.size() < std::min<std::uint64_t>(all.mismatches, Comparison::max_listed)) {
      const std::uint64_t index =
          std::ranges::min(totals.classes, {}, &gpu::DeviceTotals::lowest).lowest;
      all.lowest.push_back({index, operation_at(stimulus, index)});
      totals = totals_from(index + 1);
    }
  }

  /// results_ has the reference's results from index `first` on.
  MismatchExample example_at(const Stimulus& stimulus, std::uint64_t index,
                             const gpu::NetlistResults& found, std::uint64_t first) {
    MismatchExample example{.operation = operation_at(stimulus, index), .index = index};
    results_.download({&example.wanted, 1}, stream_, index - first);
    one_result_.reserve(1);
    gpu::unpack_results(found, {index, 1}, one_result_.data(), stream_.get());
    one_result_.download({&example.found, 1}, stream_);
    return example;
  }

  /// The netlist on operations_, which stand for the indices of `range`.
  gpu::NetlistResults run_listed(Range range) {
    const unsigned threads = range.block_count(block_operations) * block_threads;
    planes_.reserve(std::size_t{threads} * layout_.inputs());
    gpu::slice_operations(layout_, operations_.view(), planes_.data(), threads, stream_.get());
    return launch(planes_.data(), range, {}, {});
  }

  gpu::NetlistResults run_counting(const Stimulus& stimulus, Range range) {
    const Space& space = stimulus.space;
    const std::uint64_t lead = range.first % block_operations;
    return launch(nullptr, {range.first - lead, range.count + lead}, space,
                  counting_patterns(layout_, space, stimulus.modes.pick(0), slice_bits));
  }

  gpu::NetlistResults launch(const std::uint32_t* planes, Range range, const Space& space,
                             CountingPatterns patterns) {
    CountingFields fields = counting_fields(space);
    const unsigned blocks = range.block_count(block_operations);
    std::uint64_t stride = blocks * block_operations;
    words_.reserve(stride * layout_.words());
    std::uint32_t* words = words_.data();
    std::array<void*, 6> arguments{&planes, &words, &stride, &range.first, &fields, &patterns};
    kernel_.launch(blocks, block_threads, arguments.data(), stream_.get());
    return {layout_, words, stride, range.first, reference_.design.spec.out, rule_};
  }

  SliceLayout layout_;

  std::vector<OperandColumn> columns_;
  bool has_dut_;
  MatchRule rule_;
  std::optional<TensorDesign> silicon_;
  gpu::Stream stream_ = gpu::make_stream();
  gpu::LoadedKernel kernel_;
  gpu::DeviceReference reference_;
  gpu::DeviceOperations operations_;
  gpu::DeviceArray<std::uint32_t> planes_;
  gpu::DeviceArray<std::uint32_t> words_;
  gpu::DeviceArray<Result> results_;
  gpu::DeviceArray<Result> unflushed_;
  gpu::DeviceArray<Result> one_result_;
  gpu::DeviceArray<gpu::DeviceTotals> totals_;
  gpu::DeviceArray<gpu::ClassTotals> class_totals_;
};

}  // namespace

std::unique_ptr<NetlistEngine> make_gpu_netlist_engine(const Design& design,
                                                       const SliceLayout& layout,
                                                       const std::string& code,
                                                       const std::optional<TensorDesign>& silicon) {
  use_gpu();
  return std::make_unique<GpuNetlistEngine>(design, layout, code, silicon);
}

}  // namespace axfp
