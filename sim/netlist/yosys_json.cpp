#include "sim/netlist/yosys_json.hpp"

#include <boost/json/parse.hpp>
#include <map>
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

namespace json = boost::json;
using Signal = Netlist::Signal;

/// Yosys writes a parameter in binary, from its top bit down.
std::string_view bits_of(const json::object& cell, const char* name) {
  return cell.at("parameters").at(name).as_string();
}

std::size_t number_of(const json::object& cell, const char* name) {
  return parse_digits(bits_of(cell, name), 2).value();
}

bool bit_at(std::string_view bits, std::size_t place) {
  return place < bits.size() && bits[bits.size() - 1 - place] == '1';
}

const json::array& port_of(const json::object& cell, const char* name) {
  return cell.at("connections").at(name).as_array();
}

class Reader {
 public:
  Reader(const json::value& module, const std::vector<std::string>& input_ports,
         const std::vector<std::string>& output_ports) {
    const auto bits = [&](const std::string& port) -> const json::array& {
      return module.at("ports").at(port).at("bits").as_array();
    };
    for (const std::string& port : input_ports) {
      for (const json::value& net : bits(port)) signals_[net.as_int64()] = ++netlist.inputs;
    }
    for (const auto& cell : module.at("cells").as_object()) note_drivers(cell.value().as_object());
    for (const std::string& port : output_ports) {
      for (const json::value& net : bits(port)) netlist.outputs.push_back(signal_of(net));
    }
  }

  Netlist netlist;

 private:
  struct Driver {
    const json::object* cell;
    std::size_t bit;
  };

  /// One bit of every word of a ROM.
  struct RomColumn {
    std::string_view content;
    std::size_t width;
    std::size_t offset;
    std::size_t bit;
  };

  struct AddressBit {
    Signal signal;
    std::size_t weight;
  };

  void note_drivers(const json::object& cell) {
    const std::string_view type = cell.at("type").as_string();
    const bool is_rom = type == "$mem_v2" && number_of(cell, "WR_PORTS") == 0;
    if (type == "$scopeinfo") return;
    if (type != "$lut" && !is_rom) throw InputError{"it has a {} cell, which holds state", type};
    const json::array& nets = port_of(cell, is_rom ? "RD_DATA" : "Y");
    for (std::size_t bit = 0; bit < nets.size(); ++bit) {
      drivers_[nets[bit].as_int64()] = {&cell, bit};
    }
  }

  Signal add(const Netlist::Gate& gate) {
    if (gate.table == 0) return 0;
    const auto [place, is_new] =
        known_gates_.try_emplace(gate, netlist.first_gate() + netlist.gates.size());
    if (is_new) netlist.gates.push_back(gate);
    return place->second;
  }

  Signal signal_of(const json::value& net) {
    if (net.is_string()) return net == "1" ? add({0xFF}) : 0;
    const std::int64_t number = net.as_int64();
    if (const auto known = signals_.find(number); known != signals_.end()) return known->second;
    const auto driver = drivers_.find(number);
    if (driver == drivers_.end()) return 0;
    if (!entered_.insert(number).second) throw InputError{"it has a loop"};
    const auto [cell, bit] = driver->second;
    const Signal signal = cell->at("type") == "$lut" ? lookup_table(*cell) : rom_bit(*cell, bit);
    return signals_[number] = signal;
  }

  Signal lookup_table(const json::object& cell) {
    Netlist::Gate gate{static_cast<std::uint8_t>(number_of(cell, "LUT"))};
    const json::array& nets = port_of(cell, "A");
    for (std::size_t k = 0; k < nets.size(); ++k) gate.inputs.at(k) = signal_of(nets[k]);
    return add(gate);
  }

  Signal rom_bit(const json::object& cell, std::size_t bit) {
    const std::size_t width = number_of(cell, "WIDTH");
    const std::size_t count = number_of(cell, "ABITS");
    // A core's address is two fractions. Taking their bits in turn finds far more equal subtrees.
    std::vector<AddressBit> address;
    for (std::size_t k = 0; k < count; ++k) {
      const std::size_t place = k / 2 + k % 2 * ((count + 1) / 2);
      address.push_back({signal_of(port_of(cell, "RD_ADDR")[bit / width * count + place]),
                         std::size_t{1} << place});
    }
    return decision_tree({bits_of(cell, "INIT"), width, number_of(cell, "OFFSET"), bit % width},
                         address, 0);
  }

  /// Yosys would take minutes to do this: it makes a cell for each bit before it folds any.
  Signal decision_tree(const RomColumn& column, std::span<const AddressBit> open,
                       std::size_t base) {
    if (open.size() > 3) {
      constexpr std::uint8_t multiplexer = 0xCA;
      const auto lower = open.first(open.size() - 1);
      const Signal clear = decision_tree(column, lower, base);
      const Signal set = decision_tree(column, lower, base + open.back().weight);
      return clear == set ? set : add({multiplexer, {clear, set, open.back().signal}});
    }
    Netlist::Gate leaf;
    for (std::size_t row = 0; row < 8; ++row) {
      std::size_t word = base - column.offset;
      for (std::size_t k = 0; k < open.size(); ++k) {
        leaf.inputs[k] = open[k].signal;
        word += (row >> k & 1) * open[k].weight;
      }
      leaf.table |= int{bit_at(column.content, word * column.width + column.bit)} << row;
    }
    return add(leaf);
  }

  std::unordered_map<std::int64_t, Driver> drivers_;
  std::unordered_map<std::int64_t, Signal> signals_;
  std::unordered_set<std::int64_t> entered_;
  std::map<Netlist::Gate, Signal> known_gates_;
};

}  // namespace

Netlist netlist_from_yosys(const std::string& json, const std::string& top,
                           const std::vector<std::string>& input_ports,
                           const std::vector<std::string>& output_ports) {
  const json::value document = json::parse(json);
  return Reader{document.at("modules").at(top), input_ports, output_ports}.netlist;
}

}  // namespace axfp
