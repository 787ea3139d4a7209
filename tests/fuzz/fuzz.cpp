// libFuzzer's entry. $AXFP_FUZZ_TARGET names what gets the bytes; scripts/fuzz runs each in turn.
// Bad input must end in std::invalid_argument, and in nothing else.
#include <cstdlib>
#include <cstring>
#include <map>

#include "engine/model_engine.hpp"
#include "luts/table_file.hpp"
#include "regress/journal.hpp"
#include "regress/record.hpp"
#include "support/files.hpp"
#include "sweep/operand_file.hpp"
#include "verification/vector_source.hpp"

namespace axfp {
namespace {

fs::path as_file(const std::string& bytes) {
  static const ScratchFolder folder;
  std::ofstream{folder / "input", std::ios::binary} << bytes;
  return folder / "input";
}

void table(const std::string& bytes) {
  for (const char* name : {"t_1.bin", "t_2.bin", "t_3.bin"}) {
    try {
      parse_table(bytes, name, std::nullopt);
    } catch (const std::invalid_argument&) {
      continue;
    }
  }
}

void vectors(const std::string& bytes) {
  VectorSource source{as_file(bytes), Unit::mul, {}, VectorSource::Need::operands};
  for (Block block; source.next(block);) {
    std::vector<Result> results(block.operations.size());
    make_model_engine(*block.design)->evaluate(block.operations, results);
  }
}

void plan(const std::string& bytes) { parse_plan(bytes, "fuzz.plan"); }

void record(const std::string& bytes) { parse_record(bytes, "fuzz"); }

void journal(const std::string& bytes) {
  BlockResults results;
  read_journal(bytes, "fuzz", results);
}

void operands(const std::string& bytes) { const OperandFile file{as_file(bytes), Unit::mul}; }

/// The first bytes choose a design, and the rest a seed for its stimulus and its ports.
void model(const std::string& bytes) {
  std::array<std::uint64_t, 2> words{};
  std::memcpy(words.data(), bytes.data(), std::min(bytes.size(), sizeof words));
  Dice dice{words[0]};
  const auto any_format = [&] {
    const int exponent_bits = dice.below(11) + 1;
    return exponent_bits == 1 ? e4m3fn : Format{exponent_bits, dice.below(52) + 1};
  };
  Design design{static_cast<Unit>(dice.take(1)),
                any_format(),
                any_format(),
                cosh_algos[dice.take(2) % cosh_algos.size()],
                {built_in_cores[dice.take(3) % built_in_cores.size()], dice.below(52) + 1}};
  design.stages = static_cast<int>(dice.take(4));
  const Stimulus stimulus = make_stimulus(design, Source::random, all_modes, words[1]);
  std::visit(
      [&](auto pipeline) {
        for (std::uint64_t index = 0; index < 64; ++index) {
          const auto [a, b, mode] = operation_at(stimulus, index);
          const Inputs in{a,
                          b,
                          index,
                          static_cast<std::uint8_t>(mode.rounding),
                          mode.flushes(),
                          true,
                          (words[1] >> index & 1) != 0};
          pipeline.probes(in);
          pipeline.step(in);
        }
      },
      make_pipeline(design));
}

}  // namespace
}  // namespace axfp

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace axfp;
  static const auto target =
      std::map<std::string, void (*)(const std::string&)>{
          {"table", table},     {"vectors", vectors},   {"plan", plan},  {"record", record},
          {"journal", journal}, {"operands", operands}, {"model", model}}
          .at(std::getenv("AXFP_FUZZ_TARGET"));
  try {
    target({data, data + size});
  } catch (const std::invalid_argument&) {
    return 0;
  }
  return 0;
}
