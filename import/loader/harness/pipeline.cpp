// Compiled with a Verilated core that has a clock, whose class is Vunit, into a shared library.
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>

#include "Vunit.h"
#include "served_files.hpp"
#include "verilated.h"

namespace {

thread_local std::string_view served_files;
thread_local std::string first_stop;

void run(const std::uint32_t* x, const std::uint32_t* y, std::uint64_t* results, std::size_t cycles,
         std::size_t proved_cycles) {
  VerilatedContext context;
  context.threads(1);
  Verilated::threadContextp(&context);
  // Registers start at fixed random values, so that a missing reset shows.
  context.randReset(2);
  context.randSeed(1);
  Vunit core{&context};
  bool is_excused = proved_cycles > 0;
  const auto set_clock = [&](bool level) {
    context.assertOn(!is_excused);
    core.clk = level;
    core.eval();
    if (is_excused) first_stop.clear();
  };

  core.a = 0;
  core.b = 0;
  core.in_valid = 0;
  core.out_ready = 1;
  // Reset starts high, so that there is a falling edge.
  core.rst_n = 1;
  set_clock(false);
  core.rst_n = 0;
  for (int cycle = 0; cycle < AXFP_RESET_CYCLES; ++cycle) {
    set_clock(false);
    set_clock(true);
  }
  core.rst_n = 1;
  core.in_valid = 1;
  for (std::size_t cycle = 0; cycle < cycles && first_stop.empty(); ++cycle) {
    is_excused = cycle < proved_cycles;
    core.a = x[cycle];
    core.b = y[cycle];
    set_clock(false);
    results[cycle] = core.result;
    set_clock(true);
  }
}

}  // namespace

// Verilator would abort the whole process on these.

void vl_fatal(const char* filename, int linenum, const char* /*hier*/, const char* msg) {
  throw std::runtime_error{std::string{filename} + ':' + std::to_string(linenum) + ": " + msg};
}

void vl_stop(const char* filename, int linenum, const char* /*hier*/) {
  if (first_stop.empty()) first_stop = std::string{filename} + ':' + std::to_string(linenum);
}

void vl_finish(const char* filename, int linenum, const char* hier) {
  vl_stop(filename, linenum, hier);
}

// The linker sends this library's calls of fopen here, so that $readmemh reads the snapshot.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" std::FILE* __real_fopen(const char* path, const char* mode);

extern "C" std::FILE* __wrap_fopen(const char* path, const char* mode) {
  if (std::strcmp(mode, "r") != 0) return __real_fopen(path, mode);
  return axfp::open_served_file(served_files, path);
}
// NOLINTEND(bugprone-reserved-identifier)

/// Resets the core, and feeds it a pair in each cycle. Returns where it stopped, or an empty text.
/// Until `proved_cycles` have passed nothing stops it: only a register's random first value could.
extern "C" [[gnu::visibility("default")]] const char* axfp_run_pipeline(
    const char* files, std::size_t files_size, const std::uint32_t* x, const std::uint32_t* y,
    std::uint64_t* results, std::size_t cycles, std::size_t proved_cycles) {
  served_files = {files, files_size};
  first_stop.clear();
  try {
    run(x, y, results, cycles, proved_cycles);
  } catch (const std::runtime_error& error) {
    first_stop = error.what();
  }
  return first_stop.c_str();
}
