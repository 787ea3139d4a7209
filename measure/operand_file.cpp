#include "measure/operand_file.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <cstdlib>

#include "axfp/detail/value.hpp"
#include "support/error.hpp"
#include "support/fields.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

std::optional<double> parse_value(std::string_view field) {
  const std::string text{field};
  const bool is_bit_pattern = text.find_first_of("xX") != std::string::npos &&
                              text.find_first_of("pP") == std::string::npos;
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (is_bit_pattern || end != text.c_str() + text.size()) return std::nullopt;
  return value;
}

bool is_name(std::string_view field) {
  return std::isalpha(static_cast<unsigned char>(field.front())) != 0 && !parse_value(field);
}

void take_row(const Fields& fields, NumberTable& table, const Context& context) {
  if (table.values.empty()) {
    if (fields.empty()) return;
    if (std::all_of(fields.begin(), fields.end(), is_name)) {
      return context.notice(fmt::format(
          "skipped the operands' row that starts with '{}' as a header", excerpt(fields.front())));
    }
    table.columns = fields.size();
  }
  if (fields.empty()) return;
  if (fields.size() > 2)
    throw InputError{"{} columns: give two for pairs, or one; decimals take a point",
                     fields.size()};
  if (fields.size() != table.columns) {
    throw InputError{"{}, but the first row has {}", counted(fields.size(), "column"),
                     table.columns};
  }
  for (const std::string_view field : fields) {
    const auto value = parse_value(field);
    if (!value)
      throw InputError{"'{}' is no value, such as 1.5, -2e-40 or 0x1.8p0", excerpt(field)};
    table.values.push_back(*value);
  }
}

NumberTable parse_text(std::string_view text, std::uint64_t& line_number, const Context& context) {
  if (text.find('\0') != std::string_view::npos)
    throw InputError{"this is neither .npy nor ASCII or UTF-8 text"};
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  const bool has_only_commas =
      text.find_first_not_of("0123456789,+-eE\r\n") == std::string_view::npos;
  NumberTable table;
  Fields fields;
  while (!text.empty()) {
    ++line_number;
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    split_fields(text.substr(0, end), fields);
    take_row(fields, table, context);
    text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
  }
  if (has_only_commas && table.columns == 2) {
    context.notice(
        "warning: the operands are read as pairs of whole numbers; decimals take a point, not a "
        "comma");
  }
  line_number = 0;
  return table;
}

std::uint64_t nearest(Format format, double value) {
  const Mode mode{Rounding::nearest, Denormals::allow};
  return detail::round(format, mode, detail::read(fp64, mode, std::bit_cast<std::uint64_t>(value)))
      .bits;
}

}  // namespace

OperandFile::OperandFile(const fs::path& path, const Context& context) : name_{path.string()} {
  const std::string bytes = read_file(path, max_bytes);
  hash_ = content_hash({bytes});
  std::uint64_t line = 0;
  try {
    table_ = std::make_shared<const NumberTable>(is_npy(bytes) ? parse_npy(bytes)
                                                               : parse_text(bytes, line, context));
    if (table_->values.empty()) throw InputError{"it holds no values"};

  } catch (const InputError& error) {
    throw InputError{"{}{}: {}", name_, line > 0 ? fmt::format(":{}", line) : "", error.what()};
  }
}

Population OperandFile::population(const Design& design, Mode mode, Sampling sampling) const {
  const std::uint64_t samples = sampling.count;
  const std::uint64_t seed = sampling.seed;
  const std::uint64_t rows = table_->values.size() / table_->columns;
  const auto at = [table = table_, format = design.format](std::uint64_t k) {
    return nearest(format, table->values[k]);
  };
  Population population{make_stimulus(design, Source::all, {mode}, seed), {{0, rows}}};
  const std::size_t columns = population.stimulus.columns;
  if (table_->columns != 1 && table_->columns != columns) {
    throw InputError{"{}: it holds pairs, but {} takes {}", name_, design.unit->name,
                     counted(columns, "column")};
  }
  if (table_->columns == columns) {
    population.description =
        fmt::format("all {} in {}", counted(rows, columns == 1 ? "value" : "pair"), name_);
    population.own = [=](std::uint64_t index, int column) { return at(columns * index + column); };
  } else if (columns == 2 && rows * rows <= samples) {
    population.pieces = {{0, rows * rows}};
    population.description = fmt::format("all {} of the {} in {}", counted(rows * rows, "pair"),
                                         counted(rows, "value"), name_);
    population.own = [=](std::uint64_t index, int column) {
      return at(column == 0 ? index / rows : index % rows);
    };
  } else {
    population.stimulus.source = Source::sampled;
    population.pieces = {{0, samples}};
    population.description =
        fmt::format("a sample of {} of the {} in {}, from seed {}", counted(samples, "pair"),
                    counted(rows, "value"), name_, seed);
    population.own = [=](std::uint64_t index, int column) {
      RandomStream stream{seed, index};
      while (column-- > 0) stream.next();
      return at(stream.next() % rows);
    };
  }
  return population;
}

}  // namespace axfp
