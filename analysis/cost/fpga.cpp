#include "analysis/cost/fpga.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/json/parse.hpp>
#include <boost/regex.hpp>

#include "support/error.hpp"

namespace axfp {
namespace {

struct FamilyTraits {
  std::string_view name;
  std::string_view command;
  /// Regular expressions for the types of its cells.
  const char *luts, *carries, *dsps, *registers, *brams;
};

/// Shift registers in LUTs are turned off, so that LUTs count only logic and registers only state.
constexpr std::array<FamilyTraits, 4> families{
    {{"xc7", "synth_xilinx -family xc7 -flatten -noiopad -noclkbuf -nosrl", "LUT.|INV", "CARRY.",
      "DSP.*", "FD.*|LD.*", "RAMB.*"},
     {"xcup", "synth_xilinx -family xcup -flatten -noiopad -noclkbuf -nosrl", "LUT.|INV", "CARRY.",
      "DSP.*", "FD.*|LD.*", "RAMB.*"},
     {"ecp5", "synth_ecp5", "LUT4", "CCU2C", "MULT18X18D", "TRELLIS_FF", "P?DPW?16KD"},
     {"ice40", "synth_ice40 -dsp", "SB_LUT4", "SB_CARRY", "SB_MAC16", "SB_DFF.*", "SB_RAM.*"}}};

const FamilyTraits& traits_of(FpgaFamily family) { return families.at(static_cast<int>(family)); }

/// Whether the unit has the parameter PlainProduct, which makes it multiply with `*`. Yosys infers
/// a DSP block from nothing else.
bool has_plain_product(const CostedModule& hardware) {
  return !hardware.is_users &&
         std::ranges::any_of(hardware.job.rtl.value().files(), [&](const RtlFile& file) {
           return file.name.ends_with(hardware.job.top + ".sv") &&
                  file.text.find("PlainProduct") != std::string::npos;
         });
}

}  // namespace

std::string_view to_string(FpgaFamily family) { return traits_of(family).name; }

std::string fpga_family_names() {
  Words names;
  for (const FamilyTraits& family : families) names.emplace_back(family.name);
  return alternatives(names);
}

FpgaFamily parse_fpga_family(std::string_view name) {
  const auto* const found = std::ranges::find(families, name, &FamilyTraits::name);
  if (found == families.end())
    throw InputError{"unknown --fpga '{}': use {}", excerpt(name), fpga_family_names()};
  return static_cast<FpgaFamily>(found - families.begin());
}

YosysJob fpga_job(const CostedModule& hardware, FpgaFamily family) {
  YosysJob job = hardware.job;
  if (has_plain_product(hardware)) job.parameters.emplace_back("PlainProduct=1");
  job.script = fmt::format(
      "delete t:$print t:$check\n{} -top {}\ntee -q -o cells.json stat -json\n"
      "write_verilog -noattr fpga.v\n",
      traits_of(family).command, job.top);
  job.outputs = {"cells.json"};
  return job;
}

FpgaCounts obtain_fpga_counts(const CostedModule& hardware, FpgaFamily family,
                              const Context& context) {
  const boost::json::value statistics =
      boost::json::parse(run_yosys_job(fpga_job(hardware, family), context).outputs.front());
  const auto count = [&](const char* types) {
    const boost::regex pattern{types};
    std::uint64_t sum = 0;
    for (const auto& [type, cells] : statistics.at("design").at("num_cells_by_type").as_object()) {
      if (boost::regex_match(type.begin(), type.end(), pattern)) sum += cells.as_int64();
    }
    return sum;
  };
  const FamilyTraits& traits = traits_of(family);
  return {family,
          count(traits.luts),
          count(traits.carries),
          count(traits.dsps),
          count(traits.registers),
          count(traits.brams)};
}

}  // namespace axfp
