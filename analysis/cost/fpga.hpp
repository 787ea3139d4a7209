// --fpga: how many LUTs, DSP blocks and registers a design takes in an FPGA family, by Yosys.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "analysis/cost/costed_module.hpp"

namespace axfp {

enum class FpgaFamily : std::uint8_t { xc7, xcup, ecp5, ice40 };

std::string_view to_string(FpgaFamily family);
/// "xc7, xcup, ecp5 or ice40".
std::string fpga_family_names();
/// Throws InputError for an unknown name.
FpgaFamily parse_fpga_family(std::string_view name);

/// Yosys's cells, before packing and placement.
struct FpgaCounts {
  FpgaFamily family = FpgaFamily::xc7;
  std::uint64_t luts = 0;
  std::uint64_t carries = 0;
  std::uint64_t dsps = 0;
  std::uint64_t registers = 0;
  std::uint64_t brams = 0;
};

/// The Yosys job that counts the cells. It also writes the netlist, as fpga.v.
YosysJob fpga_job(const CostedModule& hardware, FpgaFamily family);

FpgaCounts obtain_fpga_counts(const CostedModule& hardware, FpgaFamily family,
                              const Context& context);

}  // namespace axfp
