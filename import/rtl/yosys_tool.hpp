// Finding the Yosys that has slang, and running it through the cache.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "import/rtl/snapshot.hpp"
#include "import/rtl/tool_input.hpp"
#include "support/context.hpp"
#include "support/sources.hpp"
#include "support/text.hpp"

namespace axfp {

/// What scripts/install-yosys installs.
inline constexpr std::string_view pinned_yosys = "0.70";

/// The time limit of a job that only reads a design, which an endless loop would otherwise hang.
inline constexpr unsigned max_elaboration_seconds = 300;

struct YosysTool {
  std::filesystem::path program;
  /// "Yosys 0.70".
  std::string version;

  /// The ABC that came with it.
  std::filesystem::path abc() const {
    return std::filesystem::canonical(program).replace_filename("yosys-abc");
  }
};

/// Where install-yosys may have put a program, in the order to try, and the command that runs it.
Words installed_beside_yosys(const std::string& name, const Context& context);
std::string install_command(const Context& context);

/// The Python that axfp's package runs in, if its extra `rtl` is installed there.
std::optional<std::string> python_with_tools();

/// $AXFP_YOSYS if that is set. Else the first that works of that Python's, lib/axfp/yosys-0.70/
/// beside the program, install-yosys's default folder, and a Yosys in PATH that is new enough.
std::optional<YosysTool> find_yosys(const Context& context);

/// Throws ToolError, which says that `wanted` is not in the cache either, if there is none.
YosysTool require_yosys(const std::string& wanted, const Context& context);

/// For a message: why find_yosys() found nothing, and the command that installs Yosys.
std::string how_to_get_yosys(const Context& context);

struct YosysJob {
  /// For messages: "the netlist of mul.v".
  std::string what;
  /// If there is RTL, it is read before the script, with `top` as its top module. A failure is then
  /// the user's, an InputError.
  std::optional<RtlSnapshot> rtl;
  std::string top;
  std::string script;
  /// Other files that the script reads, and the names of those that it writes.
  Sources files;
  Words outputs;
  /// 0 for no limit.
  unsigned max_seconds = 0;
  /// Whether the user gets a notice when the result is not cached and Yosys has to run.
  bool is_slow = false;
  /// Puts slang's syntax tree in the log.
  bool dumps_syntax = false;
  /// NAME=VALUE, for typed parameters of `top`.
  Words parameters;
  /// Without `rtl`: the user's file that `files` come from, if a failure is the user's.
  std::filesystem::path origin;
  Reading reading;
  /// The script then gets always blocks as processes, and not as cells.
  bool keeps_processes = false;
  /// Further options of read_slang, such as the bounds of loops. A run adds those that it needs.
  Words read_options;
};

struct YosysResult {
  Words outputs;
  std::string log;
  /// The version of the Yosys that made the result, which may be another host's.
  std::string version;
};

/// What a run of the job reads. Its whole script comes last.
Sources yosys_job_files(const YosysJob& job);

/// Throws ToolError if the result is not in the cache and there is no Yosys.
YosysResult run_yosys_job(const YosysJob& job, const Context& context);

/// The job with the `read_options` that its run has found, so that its files work by themselves.
YosysJob with_read_options(YosysJob job, const Context& context);

struct YosysTexts {
  Words texts;
  std::string version;
};

/// The same cache for anything else that is made with Yosys's help. `name` is "FOLDER/HASH", and
/// `make` gets a scratch folder. Without Yosys and without an entry, `make` still runs, since the
/// jobs that it needs may be cached, and the version is then empty.
YosysTexts obtain_yosys_texts(const std::string& name, const Context& context,
                              const std::function<Words(const std::filesystem::path&)>& make);

}  // namespace axfp
