#include "design/design.hpp"

#include <algorithm>

#include "axfp/packed_pipeline.hpp"
#include "design/dut.hpp"
#include "design/rounding_options.hpp"
#include "design/user_core.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

/// Those of a user's core, without the options that it shares with a DUT, whose words have them.
Words core_words(const Design& design) {
  Words words = design.user_core->words;
  if (!design.dut) return words;
  for (const char* shared : {"--source", "--include", "--define"}) {
    for (auto at = words.begin(); (at = std::find(at, words.end(), shared)) != words.end();)
      at = words.erase(at, at + 2);
  }
  return words;
}

}  // namespace

Design default_design(const Unit& unit, Format format) {
  Design design{.unit = &unit,
                .format = format,
                .out_format = unit.usual_out_format.value_or(format),
                .stages = unit.usual_stages};
  design.core = {CoreKind::exact, unit.core_fraction_bits(design)};
  return design;
}

ModeSet live_modes(const Design& design, ModeSet wanted) {
  if (design.fixed_mode) return {*design.fixed_mode};
  if (design.random_bits > 0) {
    wanted.base.rounding = Rounding::stochastic;
    wanted.any_rounding = false;
  }
  wanted.has_more_directions = design.rules.more_rounding;
  if (design.dut) {
    wanted.any_rounding = wanted.any_rounding && design.dut->has_rounding_port;
    wanted.any_denormals = wanted.any_denormals && design.dut->has_ftz_port;
  }
  return wanted;
}

ModeSet live_modes(const Design& design) {
  return live_modes(design, {default_mode(design), true, true});
}

void validate(const Design& design) {
  if (design.unit == nullptr) throw InputError{"a design needs a unit: {}", unit_names()};
  design.unit->validate(design);
  if (!design.unit->has_later_arithmetic && design.rules != Rules{})
    throw InputError{"{} has no rules for overflow, tininess or more directions",
                     design.unit->name};
  if (design.random_bits > 0 && !is_plain_bits(operand_columns(design).back().format))
    throw InputError{"{} has no stochastic rounding", design.unit->name};
  if (design.stages < 0 || design.stages > design.unit->max_stages) {
    throw InputError{"{} stages are out of range: 0 to {}", design.stages, design.unit->max_stages};
  }
  validate_lanes(design.lanes);
  if (design.dut && design.rtl) throw InputError{"--dut and --rtl-dir contradict each other"};
  if (design.dut && design.lanes > 1) throw InputError{"--lanes does not apply to --dut"};
}

void validate(const Request& request) {
  validate(request.design);
  const std::optional<Mode>& fixed = request.design.fixed_mode;
  if (fixed && (request.modes.size() > 1 || request.modes.base != *fixed)) {
    throw InputError{"a design with a fixed mode runs in that mode alone"};
  }
  const Rounding direction = request.modes.base.rounding;
  if ((direction == Rounding::stochastic) != (request.design.random_bits > 0))
    throw InputError{"stochastic rounding and random bits go together"};
  const bool needs_more = needs_more_rounding(direction) || request.modes.directions() == 6;
  if (needs_more && !request.design.rules.more_rounding) {
    throw InputError{"away and odd need a design with more rounding"};
  }
  if (live_modes(request.design, request.modes).size() < request.modes.size()) {
    throw InputError{"a mode that the DUT has no port for can't be varied"};
  }
}

std::vector<OperandColumn> operand_columns(const Design& design) {
  std::vector<OperandColumn> columns;
  for (const OperandPort& port : design.unit->operand_ports(design)) {
    for (int k = 0; k < port.count; ++k) {
      columns.push_back(
          {port.count == 1 ? port.heading : port.heading + std::to_string(k), port.format});
    }
  }
  return columns;
}

std::string column_format_name(Format format) {
  return is_plain_bits(format) ? counted(format.width(), "bit") : to_string(format);
}

void require_operands_fit(const Design& design, OperationSpan operations) {
  const std::vector<OperandColumn> columns = operand_columns(design);
  if (operations.size() == 0 || operations.columns != std::ssize(columns)) {
    throw InputError{"{} takes one or more operations of {}", design.unit->name,
                     counted(columns.size(), "operand")};
  }
  for (int column = 0; column < operations.columns; ++column) {
    const auto& [heading, format] = columns[column];
    const std::uint64_t* const first = operations.column(column);
    if (const std::uint64_t widest = *std::max_element(first, first + operations.size());
        widest > format.mask()) {
      throw InputError{"{} is {:#x}, too wide for {}", heading, widest, column_format_name(format)};
    }
  }
}

std::vector<RtlParameter> format_parameters(const std::string& prefix, Format format) {
  const int layout = format == e4m3b11fnuz ? 3 : format.is_fnuz() ? 2 : int{format.finite_only};
  return {{prefix + "ExpBits", format.exponent_bits},
          {prefix + "FracBits", format.fraction_bits},
          {prefix + "FiniteOnly", layout}};
}

bool has_verilog_core(const Design& design) {
  return design.user_core && !design.user_core->verilog.empty();
}

bool reads_rom(const Design& design) {
  return design.core.table() != nullptr && !has_verilog_core(design);
}

Stimulus make_stimulus(const Design& design, Source source, ModeSet modes, std::uint64_t seed) {
  const bool counts_significands = source == Source::significands;
  std::vector<int> counted_bits;
  for (const auto& [heading, format] : operand_columns(design)) {
    counted_bits.push_back(counts_significands ? format.fraction_bits : format.width());
  }
  const std::uint64_t one = patterns::compose(design.format, false, design.format.bias(), 0);
  return {source,
          design.unit,
          static_cast<int>(counted_bits.size()),
          design.format,
          design.out_format,
          design.core.mant(),
          modes,
          seed,
          Space{counted_bits, counts_significands ? one : 0},
          design.random_bits,
          design.core.kind(),
          design.summation,
          source == Source::random ? design.unit->stimulus_version : 1};
}

std::vector<std::string> design_words(const Design& design, ModeSet modes) {
  std::vector<std::string> words{std::string{design.unit->name}};
  const auto add = [&](const char* option, std::string_view value) {
    words.emplace_back(option);
    words.emplace_back(value);
  };
  add("--format", to_string(design.format));
  if (design.out_format != default_design(*design.unit, design.format).out_format)
    add("--out-format", to_string(design.out_format));
  words = words + design.unit->own_words(design);
  const bool has_core = design.unit->takes_core(design);
  if (design.user_core) {
    words = words + core_words(design);
  } else if (design.core.table() != nullptr) {
    add("--lut", design.table_path.string());
    if (design.table_is_swapped) words.emplace_back("--swap-operands");
    if (design.table_is_signed) words.emplace_back("--signed");
  } else if (has_core) {
    add("--core", to_string(design.core.kind()));
  }
  if (has_core && !design.user_core) add("--mant", std::to_string(design.core.mant()));
  if (design.dut) words = words + dut_words(design.dut->settings);
  if (!design.dut && design.stages != design.unit->usual_stages) {
    add("--stages", std::to_string(design.stages));
  }
  if (design.lanes > 1) add("--lanes", std::to_string(design.lanes));
  if (design.fixed_mode) {
    words.emplace_back("--fixed-mode");
    modes = {*design.fixed_mode};
  }
  words = words + rounding_words(design, modes);
  if (!modes.any_denormals) add("--denorm", to_string(modes.base.denormals));
  return words;
}

std::string describe(const Design& design, ModeSet modes) {
  return shell_line(design_words(design, modes));
}

}  // namespace axfp
