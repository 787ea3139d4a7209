// A processor, a bus and both units. The "firmware" computes a catenary, y = a cosh(x / a), in
// bf16.
#include <tlm_utils/multi_passthrough_initiator_socket.h>
#include <tlm_utils/simple_initiator_socket.h>

#include <axfp/systemc/target.hpp>
#include <bit>
#include <cmath>
#include <cstdint>
#include <iostream>

namespace {

using sc_core::SC_NS;
using sc_core::sc_time;
namespace reg = axfp::systemc::reg;

constexpr std::uint64_t window = 0x100;
constexpr std::uint64_t mul_base = 0;
constexpr std::uint64_t cosh_base = window;

struct Bus : sc_core::sc_module {
  tlm_utils::simple_target_socket<Bus> upstream{"upstream"};
  tlm_utils::multi_passthrough_initiator_socket<Bus> downstream{"downstream"};

  explicit Bus(const sc_core::sc_module_name& /*name*/) {
    upstream.register_b_transport(this, &Bus::route);
  }

  void route(tlm::tlm_generic_payload& payload, sc_time& delay) {
    const std::uint64_t address = payload.get_address();
    payload.set_address(address % window);
    downstream[static_cast<int>(address / window)]->b_transport(payload, delay);
  }
};

struct Processor : sc_core::sc_module {
  SC_HAS_PROCESS(Processor);
  tlm_utils::simple_initiator_socket<Processor> socket{"socket"};
  bool is_close = true;

  explicit Processor(const sc_core::sc_module_name& /*name*/) { SC_THREAD(firmware); }

  std::uint32_t access(tlm::tlm_command command, std::uint64_t address, std::uint32_t word = 0) {
    tlm::tlm_generic_payload payload;
    payload.set_command(command);
    payload.set_address(address);
    payload.set_data_ptr(reinterpret_cast<unsigned char*>(&word));
    payload.set_data_length(sizeof word);
    payload.set_streaming_width(sizeof word);
    sc_time delay;
    socket->b_transport(payload, delay);
    if (payload.is_response_error()) SC_REPORT_ERROR("bus", payload.get_response_string().c_str());
    wait(delay);
    return word;
  }

  float compute(std::uint64_t base, float a, float b = 0) {
    access(tlm::TLM_WRITE_COMMAND, base + reg::a, std::bit_cast<std::uint32_t>(a) >> 16);
    access(tlm::TLM_WRITE_COMMAND, base + reg::b, std::bit_cast<std::uint32_t>(b) >> 16);
    return std::bit_cast<float>(access(tlm::TLM_READ_COMMAND, base + reg::result) << 16);
  }

  void firmware() {
    access(tlm::TLM_WRITE_COMMAND, cosh_base + reg::fp_control, axfp::FpControl::up);
    for (const float x : {0.0F, 1.0F, 2.0F, 3.0F}) {
      const float y = compute(mul_base, 2.5F, compute(cosh_base, compute(mul_base, x, 0.4F)));
      const float exact = 2.5F * std::cosh(x / 2.5F);
      std::cout << sc_core::sc_time_stamp() << ": y(" << x << ") = " << y << ", exactly " << exact
                << '\n';
      is_close = is_close && std::abs(y / exact - 1) < 0.25F;
    }
  }
};

}  // namespace

int sc_main(int /*argc*/, char** /*argv*/) {
  const sc_time period{2, SC_NS};
  Processor processor{"processor"};
  Bus bus{"bus"};
  axfp::systemc::MulTarget mul{"mul", {axfp::bf16, {axfp::CoreKind::mbm, 7}}, period};
  axfp::systemc::CoshTarget cosh{"cosh", axfp::Cosh{axfp::bf16}, period};
  processor.socket.bind(bus.upstream);
  bus.downstream.bind(mul.socket);
  bus.downstream.bind(cosh.socket);
  sc_core::sc_start();
  return processor.is_close ? 0 : 1;
}
