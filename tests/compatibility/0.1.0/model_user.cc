// A user's program, written for the public headers of 0.1.0. It printed model_user.txt there.
#include <axfp/cosh.hpp>
#include <axfp/cosh_pipeline.hpp>
#include <axfp/fp_control.hpp>
#include <axfp/lanes.hpp>
#include <axfp/mul.hpp>
#include <axfp/mul_pipeline.hpp>
#include <axfp/packed_pipeline.hpp>
#include <axfp/table.hpp>
#include <iostream>
#include <vector>

static void show(axfp::Result result) { std::cout << result.bits << ' ' << +result.flags << '\n'; }

static void show(const axfp::Outputs& out) {
  if (out.valid) std::cout << out.tag << ' ' << out.result << ' ' << +out.flags << '\n';
}

int main() {
  std::cout << std::hex;
  for (const axfp::Format format :
       {axfp::fp64, axfp::tf32, axfp::e4m3fn, axfp::Format{5, 2}, axfp::parse_format("e3m9")}) {
    std::cout << to_string(format) << ' ' << format.width() << ' ' << format.bias() << ' '
              << format.max_finite() << ' ' << format.canonical_nan() << '\n';
  }
  for (const axfp::CoreKind kind : axfp::built_in_cores) {
    std::cout << to_string(kind) << ' ' << static_cast<int>(kind) << ' ';
    show(axfp::multiply(axfp::Multiplier{axfp::fp16, {kind, 6}}, 0x3D55, 0x42A3));
  }
  const axfp::Multiplier table{axfp::bf16, axfp::Core{axfp::Table{1, {4, 6, 1, 0}}}};
  show(axfp::multiply(table, 0x3FC0, 0x3F80));
  for (int index = 0; index < axfp::mode_count; ++index) {
    const axfp::Mode mode = axfp::mode_at(index);
    std::cout << to_string(mode.rounding) << ' ' << to_string(mode.denormals) << ' ';
    show(axfp::multiply(axfp::Multiplier{axfp::fp16}, 0x0401, 0xB555, mode));
  }

  constexpr axfp::FpControl word = axfp::FpControl::up | axfp::FpControl::allow_float;
  for (const char* algo : {"poly", "intel-ep", "cr"}) {
    const axfp::Cosh unit{axfp::fp32, axfp::parse_cosh_algo(algo)};
    show(axfp::cosh(unit, 0x41B6FDAA, word.mode(axfp::fp32)));
  }
  try {
    show(axfp::cosh(axfp::Cosh{axfp::fp64}, 0));
  } catch (const std::invalid_argument&) {
    std::cout << "no cosh of fp64\n";
  }

  const auto halves = axfp::lane_cast<axfp::bf16>(std::uint32_t{0x7F003FC0});
  const auto squares = axfp::multiply(axfp::Multiplier{axfp::bf16}, halves, halves);
  std::cout << axfp::lane_cast<std::uint32_t>(squares.bits) << ' ' << +squares.flags[1] << '\n';

  axfp::MulPipeline mul{axfp::Multiplier{axfp::fp16}, 2};
  axfp::CoshPipeline cosh{axfp::Cosh{axfp::fp16}, 3, axfp::Mode{axfp::Rounding::up}};
  axfp::PackedPipeline packed{mul, 2};
  for (unsigned clock = 0; clock < 5; ++clock) {
    const axfp::Inputs in{.a = 0x3E00 + clock, .b = 0x4000, .tag = clock, .valid = true};
    show(mul.peek(in));
    show(mul.step(in));
    show(cosh.step(in));
    std::vector<axfp::Outputs> lanes(2);
    packed.step(std::vector{in, in}, lanes);
    for (const axfp::Outputs& lane : lanes) show(lane);
  }
}
