#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "design/packed_words.hpp"
#include "engines/engine_list.hpp"
#include "export/parts.hpp"
#include "sim/packets.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

/// A four-state simulator does this many in seconds.
constexpr std::size_t vector_count = 2048;

/// A line for each clock: the mode, a, b, the result and the flags, all from the golden reference.
std::string vectors_of(const ExportedUnit& exported) {
  const Design& design = exported.design;
  Operations operations;
  generate(make_stimulus(design, Source::random, exported.modes()), {0, vector_count}, operations);
  operations = pack(operations, design.lanes).slots;
  std::vector<Result> results(operations.size());
  make_engine(golden_engine(design), design, {})->evaluate(operations, results);

  std::string text;
  for (std::size_t first = 0; first < operations.size(); first += design.lanes) {
    const auto operands = [&](int column) {
      std::vector<std::uint64_t> lanes(design.lanes);
      if (column < operations.columns())
        std::copy_n(operations.column(column) + first, design.lanes, lanes.begin());
      return to_packed_hex(design.format.width(), lanes);
    };
    const PackedResult packed =
        to_packed_hex(design.out_format, {&results[first], &results[first] + design.lanes});
    text += fmt::format("{:X} {} {} {} {}\n", mode_index(operations[first].mode), operands(0),
                        operands(1), packed.bits, packed.flags);
  }
  return text;
}

/// A header of the model with those that it includes written out, so that it needs no search path.
std::string written_out(const std::string& header, std::set<std::string>& done) {
  if (!done.insert(header).second) return "";
  const Sources& all = embedded_side_by_side();
  const auto file = std::find_if(all.begin(), all.end(),
                                 [&](const SourceFile& each) { return each.name == header; });
  std::string text;
  for (const std::string& line : split(file->text, '\n')) {
    if (line.starts_with("#include \"")) {
      text += written_out(split(line, '"').at(1), done);
    } else if (line != "#pragma once") {
      text += line + '\n';
    }
  }
  return text;
}

std::string core_literal(const Core& core) {
  if (core.table() == nullptr)
    return fmt::format("axfp::Core{{axfp::CoreKind::{}, {}}}", to_string(core.kind()), core.mant());
  return fmt::format(
      "axfp::Core{{axfp::Table{{{}, {{std::begin(products), std::end(products)}}}}}}", core.mant());
}

std::string table_literal(const Core& core) {
  if (core.table() == nullptr) return "";
  constexpr std::size_t per_line = 12;
  const auto products = core.table()->products();
  std::string text = "static const std::uint32_t products[] = {\n";
  for (std::size_t first = 0; first < products.size(); first += per_line) {
    text += fmt::format(
        "    {},\n",
        fmt::join(products.subspan(first, std::min(per_line, products.size() - first)), ", "));
  }
  return text + "};\n";
}

std::string golden_model(const ExportedUnit& exported) {
  const Design& design = exported.design;
  const ModelSource source = design.unit->model_source(design, core_literal(design.core));
  std::set<std::string> done;
  return fill_template("golden.cpp.in", exported,
                       {{"MODEL", written_out(source.header, done)},
                        {"TABLE", table_literal(design.core)},
                        {"UNIT", source.declaration},
                        {"MODE", design.fixed_mode ? std::to_string(mode_index(*design.fixed_mode))
                                                   : "(rm < 4 ? rm : 0) | ftz << 2"},
                        {"CALL", source.call}});
}

}  // namespace

Sources bench_files(const ExportedUnit& exported) {
  const Design& design = exported.design;
  const std::string vectors = vectors_of(exported);
  const Values values{{"COUNT", std::to_string(std::count(vectors.begin(), vectors.end(), '\n'))},
                      {"LANES", std::to_string(design.lanes)},
                      {"WIDTH", std::to_string(design.format.width())},
                      {"OUT_WIDTH", std::to_string(design.out_format.width())}};
  Sources files{{"tb/" + exported.name + "_tb.sv", fill_template("tb.sv", exported, values)},
                {"tb/" + exported.name + "_vectors.hex", vectors}};
  if (!has_dpi_model(exported)) return files;
  files.push_back(
      {"dpi/" + exported.name + "_golden_pkg.sv", fill_template("golden_pkg.sv", exported, {})});
  files.push_back({"dpi/" + exported.name + "_golden.cpp", golden_model(exported)});
  return files;
}

}  // namespace axfp
