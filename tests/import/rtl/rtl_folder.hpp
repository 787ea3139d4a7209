// The fixture for tests of the front end: a folder of RTL that a test writes and then reads.
#pragma once

#include <gmock/gmock.h>

#include <string>

#include "import/rtl/elaboration.hpp"
#include "import/rtl/wrapper.hpp"
#include "support/files.hpp"

namespace axfp::test {

/// A user's folder, and a cache of its own.
class RtlFolder : public testing::Test {
 protected:
  void write(const std::string& name, const std::string& text) const {
    write_sources({{name, text}}, folder.path());
  }

  RtlSnapshot snapshot(const std::string& name) const {
    return take_snapshot({folder / name}, context);
  }

  RtlSnapshot snapshot_of(const std::string& text) const {
    write("unit.v", text);
    return snapshot("unit.v");
  }

  Elaboration elaborated(const RtlSnapshot& rtl, const RtlParameters& parameters = {}) const {
    return elaborate(rtl, std::nullopt, parameters, context);
  }

  /// The message of the InputError, with the folder's path left out.
  template <class Function>
  std::string refusal(Function function) const {
    try {
      function();
    } catch (const std::invalid_argument& error) {
      return without_folder(error.what());
    }
    return "it was not refused";
  }

  std::string without_folder(std::string text) const {
    const std::string path = folder / "";
    for (auto at = text.find(path); at != std::string::npos; at = text.find(path)) {
      text.erase(at, path.size());
    }
    return text;
  }

  ScratchFolder folder;
  ScratchFolder cache;
  Context context{"/proc/self/exe", cache.path()};
};

/// A module `unit` with these ports and this body, from line 2 on, serves as its own wrapper.
inline std::string combinational_unit(const std::string& body) {
  return "module unit(input [3:0] a, b, output logic [7:0] y);\n" + body + "\nendmodule\n";
}

inline std::string clocked_unit(const std::string& body) {
  return "module unit(input clk, rst_n, input [3:0] a, b, output logic [7:0] y);\n" + body +
         "\nendmodule\n";
}

inline std::string handshaking_unit(const std::string& body) {
  return "module unit(input clk, rst_n, valid_i, ready_i, input [3:0] a, b, "
         "output logic valid_o, ready_o, output logic [7:0] y);\n" +
         body + "\nendmodule\n";
}

inline Wrapper combinational_wrapper() { return {"unit", {"a", "b"}, {"y"}}; }

inline Wrapper clocked_wrapper(int latency) {
  return {.module = "unit",
          .inputs = {"a", "b"},
          .outputs = {"y"},
          .clock = "clk",
          .reset_n = "rst_n",
          .latency = latency};
}

inline Wrapper handshaking_wrapper() {
  return {"unit", {"a", "b"}, {"y"}, "clk", "rst_n", "valid_i", "ready_o", "valid_o", "ready_i"};
}

}  // namespace axfp::test
