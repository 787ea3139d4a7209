// axfp doctor: shows which engines work here, and what the others need.
#include <fmt/core.h>

#include "analysis/cost/opensta.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/reports/explain.hpp"
#include "design/reference/simd/loops.hpp"
#include "gpu/status.hpp"
#include "import/rtl/slang_tool.hpp"
#include "import/rtl/vhdl/ghdl_tool.hpp"
#include "import/rtl/yosys_tool.hpp"
#include "sim/engines/tensor_design.hpp"
#include "sim/systemc_worker.hpp"
#include "sim/verilator/toolchain.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/version.hpp"
#include "verification/regress/ranks.hpp"

namespace axfp::cli {
namespace {

struct DoctorRequest {
  CacheOption cache;

  static void complete(const Words& positionals) { refuse_words_after(positionals, 0); }
  bool operator==(const DoctorRequest&) const = default;
};

std::uint64_t cached_builds(const Cache& cache) {
  std::error_code ignored;
  return std::distance(fs::directory_iterator{cache.folder() / "designs", ignored}, {});
}

std::string rtl_status(const Cache& cache) {
  try {
    const Toolchain& tools = toolchain();
    return fmt::format("works: {}; {}", tools.verilator_version, tools.compiler_version);
  } catch (const ToolError& error) {
    return fmt::format("{}: {}", cached_builds(cache) > 0 ? "runs only cached designs" : "missing",
                       error.what());
  }
}

ExitStatus run_doctor(const DoctorRequest& /*request*/, const Invocation& invocation) {
  using reports::row;
  const Context& context = invocation.context;
  const Cache cache{context.cache};
  const GpuStatus& gpu = gpu_status();
  std::string text = fmt::format("axfp {}\n", program_version());
  text += row("model", "works");
  text += row("rtl", rtl_status(cache));
  text += row("cpu", "works: " + reference::simd::target_name());
  text += row("gpu", (gpu.works ? "works: " : "missing: ") + gpu.detail);
  text += row("systemc", context.find_shipped(systemc_worker)
                             ? "works"
                             : "missing: install libsystemc-dev and pkg-config, and build again");
  const std::optional<YosysTool> yosys = find_yosys(context);
  const std::string netlist = yosys ? "works" : "runs only cached designs: see synthesis";
  text += row("netlist-cpu", netlist);
  text += row("netlist-gpu", gpu.works ? netlist : "missing: see gpu");
  const std::string no_tensor_core = gpu.works ? why_no_tensor_core() : "see gpu";
  text += row("tensor-core", no_tensor_core.empty() ? "works, for dot --like hopper"
                                                    : "missing: " + no_tensor_core);
  text +=
      row("synthesis", yosys ? fmt::format("works: {}, {}", yosys->version, yosys->program.string())
                             : "missing: netlists, area and your own RTL need it, and " +
                                   how_to_get_yosys(context));
  const std::optional<fs::path> pyslang = find_pyslang(context);
  text += row("parser",
              pyslang ? fmt::format("works: pyslang {}, {}", pinned_pyslang, pyslang->string())
                      : "missing: your own RTL needs it, and " + how_to_get_pyslang(context));
  const std::optional<GhdlTool> ghdl = find_ghdl();
  text += row("vhdl", ghdl ? fmt::format("works: {}, {}", ghdl->version, ghdl->program.string())
                           : "missing: your own VHDL needs it, and " + how_to_get_ghdl());
  const std::optional<OpenSta> opensta = find_opensta(context);
  text += row("timing",
              opensta ? fmt::format("works: {}, {}", opensta->version, opensta->program.string())
                      : fmt::format("missing: for clock rates and energy in a library, {}",
                                    how_to_get_opensta));
  text += row("mpi", context.find_shipped(mpi_plugin)
                         ? "works: regress shares its blocks among mpirun's ranks"
                         : "missing: install libopenmpi-dev, and build again");
  text += row("cache", fmt::format("{}, with {}", cache.folder().string(),
                                   counted(cached_builds(cache), "build")));
  fmt::print("{}The golden reference here is {}.\n", text, to_string(golden_engine()));
  return agreed;
}

}  // namespace

Command doctor_command() {
  return {{"doctor",
           "show which engines work here, and what the others need",
           {"doctor [--cache DIR]"},
           "Shows which engines work on this machine, and what to install for the others.",
           {"doctor"}},
          run_doctor};
}

}  // namespace axfp::cli
