// A snapshot's data files for a running simulation. This is also compiled into each Verilated
// design, as C++17, whose linker sends fopen to a wrapper that calls open_served_file().
#pragma once

#include <cstdio>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

namespace axfp {

/// Adds a file to a text that can cross a C interface: its name, its size and its content.
inline void append_served_file(std::string& packed, std::string_view name, std::string_view text) {
  packed.append(name)
      .append(1, '\0')
      .append(std::to_string(text.size()))
      .append(1, '\0')
      .append(text);
}

/// Opens one for reading. Throws if it is missing, of which Verilator would only warn.
inline std::FILE* open_served_file(std::string_view packed, const char* path) {
  const std::string wanted = std::filesystem::path{path}.lexically_normal();
  const auto take = [&](std::size_t length, std::size_t gap) {
    const std::string_view field = packed.substr(0, length);
    packed.remove_prefix(length + gap);
    return field;
  };
  while (!packed.empty()) {
    const std::string_view name = take(packed.find('\0'), 1);
    const std::string size{take(packed.find('\0'), 1)};
    const std::string_view text = take(std::stoul(size), 0);
    if (name == wanted) return fmemopen(const_cast<char*>(text.data()), text.size(), "r");
  }
  throw std::runtime_error{"the design reads " + wanted +
                           ", which is not among its files: give it with --source"};
}

}  // namespace axfp
