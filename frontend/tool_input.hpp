// A snapshot as Verilator and Yosys take it. Both run in a scratch folder that holds tool_files().
#pragma once

#include <filesystem>
#include <string>

#include "frontend/snapshot.hpp"
#include "support/text.hpp"

namespace axfp {

/// The subfolder of the scratch folder that the files go in.
inline constexpr std::string_view tool_folder = "rtl/";

Sources tool_files(const RtlSnapshot& rtl);

/// The macros that each tool has before it reads a file. A snapshot follows `ifdef for both.
Words verilator_macros();
Words yosys_macros();

/// The files, the top module, and what makes Verilator take RTL as other simulators do. Undefined
/// bits and registers without a reset get random values, where the harness calls randReset(2).
Words verilator_arguments(const RtlSnapshot& rtl, const std::string& top);

/// Throws InputError if Verilator, by its own list in `output_folder`, read a file of the design
/// that is not in the snapshot.
void require_read_only_snapshot(const std::filesystem::path& output_folder, const RtlSnapshot& rtl);

/// Lines for a script, which leave the design flattened in one module, with every X in place.
std::string yosys_read_command(const RtlSnapshot& rtl, const std::string& top,
                               const Words& options = {});

/// A name as Verilog source: escaped, unless it is plain.
std::string verilog_name(const std::string& name);

}  // namespace axfp
