// A graph in the binary AIGER format, which Yosys and ABC read and write.
//
// A file numbers its inputs first, then its registers, and then its gates. Reading keeps those
// numbers and every gate as it stands, so a literal in a tool's map file is the graph's own.
#pragma once

#include <string>
#include <string_view>

#include "logic/graph.hpp"

namespace axfp::logic {

/// The inputs, registers, outputs and gates each keep their order. The file has no names.
std::string to_aiger(const Graph& graph);

/// Names and comments are skipped. Throws InputError if the file is damaged, or has the properties
/// of AIGER 1.9, such as constraints.
Graph read_aiger(std::string_view file);

}  // namespace axfp::logic
