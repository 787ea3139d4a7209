#include "import/loader/pipeline_trace.hpp"

#include <utility>

#include "design/module_settings.hpp"
#include "import/rtl/served_files.hpp"
#include "import/rtl/tool_log.hpp"
#include "sim/verilator/verilator_build.hpp"
#include "support/embedded.hpp"
#include "support/error.hpp"

namespace axfp {
namespace {

constexpr std::size_t traced_pairs = 1 << 15;
/// Other pairs come before and after, while the pipeline starts and drains.
constexpr std::size_t margin_cycles = 2 * std::size_t{max_module_latency};

constexpr std::size_t first_cycle_of(std::size_t pair) { return margin_cycles + pair; }

/// Multiplying by an odd factor permutes the pairs, so that each gets other neighbours.
constexpr std::size_t second_cycle_of(std::size_t pair) {
  return margin_cycles + traced_pairs + pair * 12'345 % traced_pairs;
}

using RunPipeline = const char*(const char* files, std::size_t files_size, const std::uint32_t* x,
                                const std::uint32_t* y, std::uint64_t* results, std::size_t cycles,
                                std::size_t proved_cycles);

RunPipeline* obtain_pipeline(const RtlSnapshot& rtl, const Wrapper& wrapper, const std::string& who,
                             const Context& context) {
  Recipe recipe = basic_recipe(rtl, wrapper.module, embedded_pipeline_harness());
  recipe.is_users = true;
  recipe.verilator.emplace_back("--cc");
  recipe.compiler =
      recipe.compiler + Words{"-O0", fmt::format("-DAXFP_RESET_CYCLES={}", wrapper.reset_cycles)};
  recipe.linker.emplace_back("-Wl,--wrap=fopen");
  const void* symbol = load_symbol(obtain_build(recipe, who, context), "axfp_run_pipeline");
  return reinterpret_cast<RunPipeline*>(const_cast<void*>(symbol));
}

}  // namespace

PipelineTrace::PipelineTrace(const RtlSnapshot& rtl, const Wrapper& wrapper, MultiplierShape shape,
                             std::string who, int proved_cycles, const Context& context)
    : who_{std::move(who)} {
  // After the pairs that come twice, a small core gets every pair that it has.
  constexpr std::size_t first_of_rest = 2 * traced_pairs + margin_cycles;
  constexpr std::size_t count = first_of_rest + (1 << most_whole_bits) + margin_cycles;
  const bool is_whole = shape.product_bits() <= most_whole_bits;
  extent_ = is_whole ? "every pair" : counted(count - traced_pairs, "sampled pair");
  auto& [x, y, results] = cycles_;
  x.resize(count);
  y.resize(count);
  results.resize(count);
  PairSet::whole_or_varied(shape, Pairs::all, 0, count).fill(0, x, y);
  if (is_whole)
    PairSet::whole(shape, Pairs::all)
        .fill(0, std::span{x}.subspan(first_of_rest), std::span{y}.subspan(first_of_rest));
  for (std::size_t pair = 0; pair < traced_pairs; ++pair) {
    x[second_cycle_of(pair)] = x[first_cycle_of(pair)];
    y[second_cycle_of(pair)] = y[first_cycle_of(pair)];
  }

  std::string files;
  for (const auto& [name, text] : rtl.data_files()) append_served_file(files, name, text);
  const std::string stop = obtain_pipeline(rtl, wrapper, who_, context)(
      files.data(), files.size(), x.data(), y.data(), results.data(), count, proved_cycles);
  if (!stop.empty())
    throw RtlError{fmt::format("{} stops in Verilator, at {}", who_, with_user_paths(stop, rtl))};
}

std::optional<std::size_t> PipelineTrace::first_with_two_results(int latency) const {
  for (std::size_t pair = 0; pair < traced_pairs; ++pair) {
    if (cycles_.products[first_cycle_of(pair) + latency] !=
        cycles_.products[second_cycle_of(pair) + latency])
      return pair;
  }
  return std::nullopt;
}

std::optional<int> PipelineTrace::find_latency() const {
  for (int latency = 0; latency <= max_module_latency; ++latency) {
    if (!first_with_two_results(latency)) return latency;
  }
  return std::nullopt;
}

void PipelineTrace::require_pure(int latency) const {
  const std::optional<std::size_t> pair = first_with_two_results(latency);
  if (!pair) return;
  const std::optional<int> better = find_latency();
  throw InputError{
      "{} is no pure function at latency {}: in Verilator, ({:#x}, {:#x}) gave both {:#x} and "
      "{:#x}. {}",
      who_,
      latency,
      cycles_.x[first_cycle_of(*pair)],
      cycles_.y[first_cycle_of(*pair)],
      cycles_.products[first_cycle_of(*pair) + latency],
      cycles_.products[second_cycle_of(*pair) + latency],
      better ? fmt::format("It is one at --latency {}", *better)
             : "It is one at no latency: a core must take a new pair in every cycle, and keep "
               "nothing of it"};
}

void PipelineTrace::require_products_of(const IntegerMultiplier& gates, int product_bits,
                                        int latency) const {
  std::vector<std::uint64_t> products(cycles_.x.size());
  gates.multiply(cycles_.x, cycles_.y, products);
  for (std::size_t cycle = margin_cycles; cycle + latency < products.size(); ++cycle) {
    const std::uint64_t synthesised = products[cycle] & low_ones(product_bits);
    if (cycles_.products[cycle + latency] == synthesised) continue;
    throw InputError{"{} gives {:#x} for ({:#x}, {:#x}) in Verilator, but {:#x} when synthesised",
                     who_,
                     cycles_.products[cycle + latency],
                     cycles_.x[cycle],
                     cycles_.y[cycle],
                     synthesised};
  }
}

}  // namespace axfp
