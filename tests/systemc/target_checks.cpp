#include <gtest/gtest.h>
#include <tlm_utils/simple_initiator_socket.h>

#include <axfp/systemc/target.hpp>

namespace axfp::systemc {
namespace {

using sc_core::SC_NS;
using sc_core::sc_time;

struct Initiator : sc_core::sc_module {
  tlm_utils::simple_initiator_socket<Initiator> socket{"socket"};
  sc_time delay;
  tlm::tlm_response_status status{};

  explicit Initiator(const sc_core::sc_module_name& /*name*/) {}

  std::uint64_t access(tlm::tlm_command command, std::uint64_t address, std::uint64_t word,
                       unsigned length) {
    tlm::tlm_generic_payload payload;
    payload.set_command(command);
    payload.set_address(address);
    payload.set_data_ptr(reinterpret_cast<unsigned char*>(&word));
    payload.set_data_length(length);
    socket->b_transport(payload, delay);
    status = payload.get_response_status();
    return word;
  }

  std::uint64_t read(std::uint64_t address) { return access(tlm::TLM_READ_COMMAND, address, 0, 8); }
  void write(std::uint64_t address, std::uint64_t word, unsigned length = 8) {
    access(tlm::TLM_WRITE_COMMAND, address, word, length);
  }
};

Initiator* mul_bus = nullptr;
Initiator* cosh_bus = nullptr;

TEST(Target, DelaysAResultByTheLatencyOnce) {
  Initiator& bus = *mul_bus;
  bus.write(reg::a, 0x3FF8'0000'0000'0000);
  bus.write(reg::b, 0, 4);
  bus.write(reg::b + 4, 0x4000'0000, 4);
  const sc_time start = bus.delay;
  bus.delay += sc_time{1, SC_NS};
  EXPECT_EQ(bus.read(reg::latency), 4U);
  EXPECT_EQ(bus.read(reg::result), 0x4008'0000'0000'0000U);
  EXPECT_EQ(bus.read(reg::flags), 0U);
  EXPECT_EQ(bus.delay - start, sc_time(4 * 2, SC_NS));
}

TEST(Target, FollowsFpControlAndRefusesAnIllegalWord) {
  Initiator& bus = *cosh_bus;
  bus.write(reg::a, 1);
  EXPECT_EQ(bus.read(reg::result), 0x3C00U);
  EXPECT_EQ(bus.read(reg::flags), 0U);
  bus.write(reg::fp_control, FpControl::up | FpControl::allow_half);
  bus.write(reg::fp_control, FpControl::up | FpControl::down);
  EXPECT_EQ(bus.status, tlm::TLM_GENERIC_ERROR_RESPONSE);
  EXPECT_EQ(bus.read(reg::fp_control), 0x82U);
  EXPECT_EQ(bus.read(reg::result), 0x3C01U);
  EXPECT_EQ(bus.read(reg::flags), flag::inexact);
}

TEST(Target, RefusesWhatIsNotThere) {
  mul_bus->write(reg::result, 0);
  EXPECT_EQ(mul_bus->status, tlm::TLM_COMMAND_ERROR_RESPONSE);
  for (const std::uint64_t address : {reg::end - 4, ~std::uint64_t{3}}) {
    mul_bus->read(address);
    EXPECT_EQ(mul_bus->status, tlm::TLM_ADDRESS_ERROR_RESPONSE);
  }
}

}  // namespace
}  // namespace axfp::systemc

int sc_main(int argc, char** argv) {
  using namespace axfp;
  using namespace axfp::systemc;
  Initiator to_mul{"to_mul"};
  Initiator to_cosh{"to_cosh"};
  MulTarget mul{"mul", Multiplier{fp64}, {2, SC_NS}, 4};
  CoshTarget hyperbolic{"cosh", Cosh{fp16}, {2, SC_NS}};
  to_mul.socket.bind(mul.socket);
  to_cosh.socket.bind(hyperbolic.socket);
  mul_bus = &to_mul;
  cosh_bus = &to_cosh;
  sc_core::sc_start(sc_core::SC_ZERO_TIME);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
