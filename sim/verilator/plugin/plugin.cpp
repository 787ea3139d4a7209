// Compiled with each Verilated design, whose class is always Vunit, into a shared library.
#include <cstdio>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "Vunit.h"
#include "interface.hpp"
#include "lane_ports.hpp"
#include "served_files.hpp"
#include "verilated.h"

#if VM_TRACE_FST
#include "verilated_fst_c.h"
using Tracer = VerilatedFstC;
#elif VM_TRACE_VCD
#include "verilated_vcd_c.h"
using Tracer = VerilatedVcdC;
#endif

namespace {

thread_local std::string_view served_files;
thread_local std::string write_error;
thread_local std::string last_error;
thread_local std::string stop_place;

/// Stops that don't count in the first clocks.
struct Excuse {
  std::size_t clocks;
  /// Each between line breaks. Nothing for every place.
  std::optional<std::string> places;

  bool covers(const std::string& place) const {
    return clocks > 0 && (!places || places->find('\n' + place + '\n') != std::string::npos);
  }
};
thread_local const Excuse* current_excuse = nullptr;

std::string place_of(const char* file, int line) {
  return std::string{file != nullptr ? file : ""} + ':' + std::to_string(line);
}

/// One context for each instance, and no threads of its own: axfp runs many instances instead.
struct Context : VerilatedContext {
  Context() {
    threads(1);
    Verilated::threadContextp(this);
    // Registers start at fixed random values, so that a missing reset shows.
    randReset(2);
    randSeed(1);
    traceEverOn(VM_TRACE != 0);
  }
};

class Instance {
 public:
  Instance(std::string_view files, const char* output, Excuse excuse)
      : files_{files}, output_{output}, excuse_{std::move(excuse)} {
    served_files = files;
    current_excuse = &excuse_;
    // An assertion that is off prints no error either.
    context_.assertOn(excuse_.clocks == 0 || excuse_.places.has_value());

#if VM_TRACE
    top_.trace(&tracer_, 99);
    tracer_.open(output);
#endif
    // Time 0 passes in reset, as assertions on the registers' random values expect.
    axfp::Controls controls;
    controls.rst_n = false;
    drive(controls, std::array<std::uint64_t, operands_per_clock>{}.data());
    top_.clk_i = 0;
    stop_place.clear();
    top_.eval();
    stop_at_start_ = stop_place;
    // Then it goes high, so that the first reset is a falling edge.
    top_.rst_ni = 1;
    top_.eval();
  }

  /// The design's scopes leave whichever context is the thread's, and that one may be gone.
  ~Instance() { Verilated::threadContextp(&context_); }

  void run(const axfp::Controls* controls, const std::uint64_t* operands, axfp::Outputs* outputs,
           std::size_t count, bool record) {
    Verilated::threadContextp(&context_);
    served_files = files_;
    current_excuse = &excuse_;
    std::string& stop = stop_place;
    stop = stop_at_start_;
    stop_clock_ = 0;
    for (std::size_t k = 0; k < count && (VM_TRACE || stop.empty()); ++k) {
      if (stop.empty()) stop_clock_ = k;
      drive(controls[k], operands + k * operands_per_clock);
      settle(false, record);
      sample(outputs + k * AXFP_LANES);
      settle(true, record);
      if (excuse_.clocks == 1) context_.assertOn(true);
      if (excuse_.clocks > 0) --excuse_.clocks;
    }
  }

  const char* first_stop(std::size_t* clock) const {
    *clock = stop_clock_;
    return stop_place.empty() ? nullptr : stop_place.c_str();
  }

  void finish() {
#if VM_TRACE
    tracer_.close();
#elif VM_COVERAGE
    context_.coveragep()->write(output_.c_str());
#endif
  }

 private:
  static constexpr std::size_t operands_per_clock = std::size_t{AXFP_LANES} * AXFP_COLUMNS;

  template <int width, int count, class Port>
  static void drive_operands(Port& port, const std::uint64_t* first) {
    axfp::LanePort<Port, width> packed;
    for (int lane = 0; lane < AXFP_LANES; ++lane) {
      for (int k = 0; k < count; ++k) packed.set(lane * count + k, first[lane * AXFP_COLUMNS + k]);
    }
    packed.drive(port);
  }

  void sample(axfp::Outputs* lanes) const {
    const axfp::LanePort<std::decay_t<decltype(top_.result_o)>, AXFP_OUT_WIDTH> results{
        top_.result_o};
    const axfp::LanePort<std::decay_t<decltype(top_.flags_o)>, 5> flags{top_.flags_o};
    for (int lane = 0; lane < AXFP_LANES; ++lane) {
      lanes[lane] = {results.get(lane), top_.tag_o, static_cast<std::uint8_t>(flags.get(lane)),
                     top_.valid_o != 0, top_.ready_o != 0};
    }
  }

  void drive(const axfp::Controls& in, const std::uint64_t* operands) {
    top_.rst_ni = in.rst_n;
    top_.valid_i = in.valid;
    top_.ready_i = in.ready;
#define AXFP_DRIVE(port, width, count, column) \
  drive_operands<width, count>(top_.port, operands + (column));
    AXFP_OPERAND_PORTS(AXFP_DRIVE)
    top_.rm_i = in.rm;
    top_.ftz_i = in.ftz;
    top_.tag_i = in.tag;
  }

  void settle(bool clock, [[maybe_unused]] bool record) {
    top_.clk_i = clock;
    top_.eval();
#if VM_TRACE
    // Clock n covers 10 n to 10 n + 9 ns, and its rising edge is in the middle.
    if (record) tracer_.dump(context_.time());
    context_.timeInc(5);
#endif
  }

  std::string_view files_;
  std::string output_;
  Excuse excuse_;
  std::string stop_at_start_;
  std::size_t stop_clock_ = 0;
  Context context_;
  Vunit top_{&context_, "TOP"};
#if VM_TRACE
  Tracer tracer_;
#endif
};

template <class Action>
const char* guarded(Action action) {
  try {
    action();
    if (!write_error.empty()) throw std::runtime_error{std::exchange(write_error, "")};
    return nullptr;
  } catch (const std::exception& error) {
    last_error = error.what();
    return last_error.c_str();
  }
}

const char* open_instance(const char* files, std::size_t size, const char* output,
                          std::size_t excused_clocks, const char* excused_places, void** instance) {
  return guarded([&] {
    Excuse excuse{excused_clocks, std::nullopt};
    if (excused_places != nullptr) excuse.places = std::string{"\n"} + excused_places + '\n';
    *instance = new Instance{{files, size}, output, std::move(excuse)};
  });
}

const char* run_instance(void* instance, const axfp::Controls* controls,
                         const std::uint64_t* operands, axfp::Outputs* outputs, std::size_t count,
                         bool record) {
  return guarded(
      [&] { static_cast<Instance*>(instance)->run(controls, operands, outputs, count, record); });
}

const char* first_stop(void* instance, std::size_t* clock) {
  return static_cast<Instance*>(instance)->first_stop(clock);
}

const char* finish_instance(void* instance) {
  return guarded([&] { static_cast<Instance*>(instance)->finish(); });
}

void close_instance(void* instance) {
  current_excuse = nullptr;
  delete static_cast<Instance*>(instance);
  write_error.clear();
}

}  // namespace

// Verilator would abort the whole process on these.

void vl_fatal(const char* filename, int linenum, const char* /*hier*/, const char* msg) {
  // The tracer closes its file after this, and may come here from its destructor.
  if (std::strstr(msg, "VerilatedVcd::") != nullptr) {
    write_error = std::string{"cannot write the waveform"} + std::strrchr(msg, ':');
    return;
  }
  throw std::runtime_error{place_of(filename, linenum) + ": " + msg};
}

void vl_stop(const char* filename, int linenum, const char* /*hier*/) {
  const std::string place = place_of(filename, linenum);
  if (stop_place.empty() && (current_excuse == nullptr || !current_excuse->covers(place)))
    stop_place = place;
}

void vl_finish(const char* filename, int linenum, const char* hier) {
  vl_stop(filename, linenum, hier);
}

// The linker sends this library's calls of fopen here. $readmemh then reads from the
// snapshot in memory, so the library holds no path and serves every table of one shape.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" std::FILE* __real_fopen(const char* path, const char* mode);

extern "C" std::FILE* __wrap_fopen(const char* path, const char* mode) {
  if (std::strcmp(mode, "r") != 0) return __real_fopen(path, mode);
  return axfp::open_served_file(served_files, path);
}
// NOLINTEND(bugprone-reserved-identifier)

extern "C" [[gnu::visibility("default")]] const AxfpPlugin axfp_plugin{
    open_instance, run_instance, first_stop, finish_instance, close_instance};
