// Whole commands, as a user waits for them.

#include "bench/harness.hpp"
#include "sim/verilator/toolchain.hpp"
#include "support/files.hpp"
#include "support/line_words.hpp"

namespace axfp::bench {
namespace {

enum class CacheState : bool { empty, filled };

/// An empty cache lacks Verilator's run-time library too.
void register_command(const std::string& name, const std::string& command, CacheState cache,
                      double seconds) {
  const auto body = [=](benchmark::State& state) {
    const ScratchFolder folder;
    const auto run = [&] {
      run_tool(context().program.parent_path() / "axfp", split_words(command + " --cache cache"),
               folder.path());
    };
    if (cache == CacheState::filled) run();
    while (state.KeepRunning()) run();
  };
  measure("command/" + name, body)->Iterations(1);
  want_seconds("command/" + name, seconds);
}

}  // namespace

void register_commands() {
  register_command("mul/new", "eval mul 1 1 --engine rtl", CacheState::empty, 10);
  register_command("mul/cached", "eval mul 1 1 --engine rtl", CacheState::filled, 0.3);
  register_command("cosh/new", "eval cosh 1 --engine rtl", CacheState::empty, 30);
  register_command("core-rtl/new",
                   "verify mul --format bf16 --core-rtl " + join_words({AXFP_EXAMPLE_CORE}),
                   CacheState::empty, 20);
  const std::string netlist = " --engine netlist";
  register_command("netlist/fp16/new", "eval mul 1 1 --format fp16" + netlist, CacheState::empty,
                   15);
  register_command("netlist/cosh/new", "eval cosh 1" + netlist, CacheState::empty, 120);

  const std::string sweep =
      "sweep mul --format bf16 --core exact,drum,mitchell,mbm,lmul --mant 1..7 --out out";
  register_command("sweep/cold", sweep, CacheState::empty, 180);
  register_command("sweep/warm", sweep, CacheState::filled, 3);
  register_command("sweep/error-only", sweep + " --no-area --no-verify", CacheState::empty, 1);
}

}  // namespace axfp::bench
