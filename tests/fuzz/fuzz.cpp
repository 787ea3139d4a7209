// libFuzzer's entry. $AXFP_FUZZ_TARGET names what gets the bytes; scripts/fuzz runs each in turn.
// Bad input must end in std::invalid_argument, and in nothing else.
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>

#include "analysis/error/operand_file.hpp"
#include "design/clocked_model.hpp"
#include "design/unit_rtl.hpp"
#include "luts/table_file.hpp"
#include "sim/engines/model_engine.hpp"
#include "support/files.hpp"
#include "verification/regress/journal.hpp"
#include "verification/regress/plan.hpp"
#include "verification/regress/record.hpp"
#include "verification/vector_source.hpp"

namespace axfp {
namespace {

const Context silent;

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
  VectorSource source{{as_file(bytes), LoadedDesign{default_design(parse_unit("mul"))}},
                      VectorSource::Need::operands,
                      silent};
  for (Block block; source.next(block);) {
    std::vector<Result> results(block.operations.size());
    make_model_engine(*block.design)->evaluate(block.operations, results);
  }
}

void plan(const std::string& bytes) {
  const PlanRequest request = parse_plan(bytes, "fuzz.plan");
  // Loading such a line would compile and run whatever file the bytes name.
  const auto names_code = [](const JobRequest& job) {
    return job.designs.line.code_to_run() != nullptr;
  };
  if (std::ranges::none_of(request.lines, names_code)) load_plan(request, silent);
}

void record(const std::string& bytes) { parse_record(bytes, "fuzz"); }

void journal(const std::string& bytes) { parse_journal(bytes, "fuzz"); }

void operand_file(const std::string& bytes) { const OperandFile file{as_file(bytes), silent}; }

/// The first bytes choose a design, and the rest a seed for its stimulus and its ports.
void model(const std::string& bytes) {
  std::array<std::uint64_t, 2> words{};
  std::memcpy(words.data(), bytes.data(), std::min(bytes.size(), sizeof words));
  RandomBits choices{words[0]};
  const auto any_format = [&] {
    const int exponent_bits = choices.below(11) + 1;
    return exponent_bits == 1 ? e4m3fn : Format{exponent_bits, choices.below(52) + 1};
  };
  Design design{
      .unit = all_units()[choices.take(2) % all_units().size()],
      .format = any_format(),
      .out_format = any_format(),
      .core = {built_in_cores[choices.take(3) % built_in_cores.size()], choices.below(52) + 1}};
  design.settings = design.unit->usual_settings;
  if (design.unit == &cosh_unit())
    design.settings = cosh_algos[choices.take(2) % cosh_algos.size()];
  design.stages = static_cast<int>(choices.take(4));
  if (choices.take(1) != 0) design.out_format = design.format;
  validate(design);
  const Stimulus stimulus = make_stimulus(design, Source::random, all_modes, words[1]);
  const auto pipeline = design.unit->rtl().clocked_model(design);
  for (std::uint16_t index = 0; index < 64; ++index) {
    const auto [operands, mode] = operation_at(stimulus, index);
    const Controls in{index, static_cast<std::uint8_t>(mode.rounding), mode.flushes(), true,
                      (words[1] >> index & 1) != 0};
    Outputs out;
    pipeline->probes(in, operands.data(), 0);
    pipeline->step(in, operands.data(), &out);
  }
}

}  // namespace
}  // namespace axfp

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace axfp;
  static const auto target =
      std::map<std::string, void (*)(const std::string&)>{
          {"table", table},     {"vectors", vectors},       {"plan", plan},  {"record", record},
          {"journal", journal}, {"operands", operand_file}, {"model", model}}
          .at(std::getenv("AXFP_FUZZ_TARGET"));
  try {
    target({data, data + size});
  } catch (const std::invalid_argument&) {
    return 0;
  }
  return 0;
}
