// Measurements run under Google Benchmark; a table at the end sets each beside its baseline.
#pragma once

#include <benchmark/benchmark.h>

#include <cstdint>
#include <functional>
#include <string>

#include "design/design.hpp"

namespace axfp::bench {

inline constexpr std::uint64_t whole_space = std::uint64_t{1} << 32;
inline constexpr Mode ieee{Rounding::nearest, Denormals::allow};

/// The design of some options, such as "mul --format fp16 --core mbm".
Design design_of(const std::string& words);

/// The benchmarks' Context. Its notices go to standard error.
const Context& context();

using Body = std::function<void(benchmark::State&)>;

/// Registers a measurement by the wall clock, or by the times that it reports itself.
benchmark::internal::Benchmark* measure(const std::string& name, const Body& body,
                                        bool times_itself = false);

/// Repeats `work`, which returns how many items it did.
void repeat(benchmark::State& state, const std::function<std::uint64_t()>& work);

/// The rate of `name` over that of `baseline` should be at least `ratio`; 0 means no target.
void want_ratio(const std::string& name, const std::string& baseline, double ratio);
void want_rate(const std::string& name, double items_per_second);
void want_seconds(const std::string& name, double at_most);

void register_cpu();
void register_rtl();
void register_netlists();
void register_systemc();
void register_gpu();
void register_matmul();
void register_gpu_matmul();
void register_commands();

}  // namespace axfp::bench
