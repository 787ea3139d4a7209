// Runs argv[1] products on the TLM target, each as two writes and a read, and prints the seconds.
#include <tlm_utils/simple_initiator_socket.h>

#include <axfp/systemc/target.hpp>
#include <chrono>
#include <cstdio>
#include <string>

namespace {

namespace reg = axfp::systemc::reg;

struct Initiator : sc_core::sc_module {
  SC_HAS_PROCESS(Initiator);
  tlm_utils::simple_initiator_socket<Initiator> socket{"socket"};
  std::uint32_t count = 0;

  explicit Initiator(const sc_core::sc_module_name& /*name*/) { SC_THREAD(run); }

  void run() {
    std::uint32_t word = 0;
    tlm::tlm_generic_payload payload;
    payload.set_data_ptr(reinterpret_cast<unsigned char*>(&word));
    payload.set_data_length(sizeof word);
    sc_core::sc_time delay;
    const auto access = [&](tlm::tlm_command command, std::uint64_t address, std::uint32_t value) {
      word = value;
      payload.set_command(command);
      payload.set_address(address);
      socket->b_transport(payload, delay);
    };
    const auto start = std::chrono::steady_clock::now();
    for (std::uint32_t k = 0; k < count; ++k) {
      access(tlm::TLM_WRITE_COMMAND, reg::a, k * 0x9E3779B9U);
      access(tlm::TLM_WRITE_COMMAND, reg::b, k * 0x85EBCA6BU);
      access(tlm::TLM_READ_COMMAND, reg::result, 0);
      if (k % 1024 == 0) wait(std::exchange(delay, sc_core::SC_ZERO_TIME));
    }
    std::printf("\n%f",
                std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count());
  }
};

}  // namespace

int sc_main(int argc, char** argv) {
  if (argc != 2) return 2;
  Initiator initiator{"initiator"};
  initiator.count = std::stoul(argv[1]);
  axfp::systemc::MulTarget target{"mul", axfp::Multiplier{axfp::fp32}, {1, sc_core::SC_NS}};
  initiator.socket.bind(target.socket);
  sc_core::sc_start();
  return 0;
}
