// A snapshot as Verilator and Yosys take it. Both run in a scratch folder that holds tool_files().
#pragma once

#include <filesystem>
#include <string>

#include "import/rtl/snapshot.hpp"
#include "support/text.hpp"

namespace axfp {

/// The subfolder of the scratch folder that the files go in.
inline constexpr std::string_view tool_folder = "rtl/";

/// The snapshot's files under tool_folder, with the edits that this reading needs.
Sources tool_files(const RtlSnapshot& rtl, const Reading& reading = {Reading::Tool::verilator});

/// The files, the top module, and what makes Verilator take RTL as other simulators do. Undefined
/// bits and registers without a reset get random values, where the harness calls randReset(2).
Words verilator_arguments(const RtlSnapshot& rtl, const std::string& top);

/// Throws InputError if Verilator, by its own list in `output_folder`, read a file of the design
/// that is not in the snapshot.
void require_read_only_snapshot(const std::filesystem::path& output_folder, const RtlSnapshot& rtl);

/// The read_slang line of a Yosys script. It leaves the design's always blocks as processes.
std::string yosys_read_command(const RtlSnapshot& rtl, const std::string& top,
                               const Reading& reading, const Words& options);

/// The lines that follow read_slang. They leave one flat module of cells, with every X in place.
std::string yosys_lowering_commands(const RtlSnapshot& rtl);

/// A name as Verilog source. It is escaped, since it may be a keyword or hold any character.
std::string verilog_name(const std::string& name);

}  // namespace axfp
