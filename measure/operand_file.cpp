#include "measure/operand_file.hpp"

#include <algorithm>
#include <boost/regex.hpp>
#include <cctype>
#include <cstdlib>
#include <utility>

#include "support/error.hpp"
#include "support/fields.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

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

/// Whether a row of two fields is also one number, as some countries write it: 1,5 or 1.234,5 or
/// 1,234.5.
bool could_be_one_number(std::string_view row) {
  static const boost::regex number{
      R"([+-]?(\d+,\d+([eE][+-]?\d+)?|[1-9]\d{0,2}((\.\d{3})+,\d+|,\d{3}\.\d+)))"};
  return boost::regex_match(row.begin(), row.end(), number);
}

class OperandText {
 public:
  explicit OperandText(const Context& context) : context_{context} {}

  void take(std::string_view line) {
    split_fields(line, fields_);
    if (fields_.empty()) return;
    if (table_.values.empty()) {
      if (std::all_of(fields_.begin(), fields_.end(), is_name)) return take_header(line);
      table_.columns = fields_.size();
      first_indent_ = indent_of(line);
      first_row_ = row();
    }
    require_shape(line);
    for (const std::string_view field : fields_) {
      const auto value = parse_value(field);
      if (!value)
        throw InputError{"'{}' is no value, such as 1.5, -2e-40 or 0x1.8p0", excerpt(field)};
      table_.values.push_back(*value);
    }
  }

  NumberTable finish() {
    if (table_.columns == 2 && !table_.values.empty() && !has_sure_pair_) {
      throw InputError{
          "'{}' and the rows after it may be pairs, or numbers with a decimal comma. Write "
          "decimals "
          "with a point, or put the header 'a,b' above pairs",
          excerpt(first_row_)};
    }
    return std::move(table_);
  }

 private:
  std::string_view row() const { return {fields_.front().begin(), fields_.back().end()}; }

  std::ptrdiff_t indent_of(std::string_view line) const {
    return std::ranges::count(gap_before(line, fields_, 0), '\t');
  }

  void take_header(std::string_view line) {
    context_.notice(fmt::format("skipped the operands' row that starts with '{}' as a header",
                                excerpt(fields_.front())));
    tabs_.take_header(line);
    header_has_two_cells_ = row().find_first_of(",;") != std::string_view::npos;
    // "weight, kg" is one name, with quotes or without.
    const bool is_one_name = line.starts_with('"') && std::ranges::count(line, '"') == 2;
    has_sure_pair_ = std::ranges::count(row(), ',') == 1 && !is_one_name &&
                     row().find(", ") == std::string_view::npos;
  }

  void require_shape(std::string_view line) {
    if (fields_.size() > 2) {
      throw InputError{"{} columns: give two for pairs, or one; decimals take a point, not a comma",
                       fields_.size()};
    }
    const bool is_one_cell = gap_before(line, fields_, 0).ends_with('"');
    if (fields_.size() == 2 && (is_one_cell || !has_sure_pair_)) {
      const bool is_doubtful = could_be_one_number(row());
      if (is_doubtful && is_one_cell)
        throw InputError{"'{}' is one number with a comma in it: write only a decimal point",
                         excerpt(row())};
      has_sure_pair_ = has_sure_pair_ || !is_doubtful;
    }
    if (fields_.size() != table_.columns) {
      throw InputError{"{}, but the first row has {}{}", counted(fields_.size(), "column"),
                       table_.columns,
                       has_sure_pair_ ? "" : ": is a cell empty, or is that a decimal comma?"};
    }
    const bool has_moved = fields_.size() == 1 && indent_of(line) != first_indent_;
    const bool lacks_second =
        header_has_two_cells_ && fields_.size() == 1 && line.find_first_of(",;") < line.find('#');
    if (has_moved || lacks_second || fields_.size() < tabs_.named())
      throw InputError{"a cell is empty"};
    if (fields_.size() == 2) tabs_.require_no_empty_cell(line, fields_, 2);
  }

  const Context& context_;
  NumberTable table_;
  Fields fields_;
  TabbedColumns tabs_;
  std::string first_row_;
  std::ptrdiff_t first_indent_ = 0;
  bool header_has_two_cells_ = false;
  bool has_sure_pair_ = false;
};

NumberTable parse_text(std::string_view text, std::uint64_t& line_number, const Context& context) {
  if (without_byte_order_mark(text).find('\0') != std::string_view::npos)
    throw InputError{"this is neither .npy nor ASCII or UTF-8 text"};
  OperandText rows{context};
  while (!text.empty()) {
    ++line_number;
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    rows.take(without_byte_order_mark(text.substr(0, end)));
    text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
  }
  line_number = 0;
  return rows.finish();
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

Population OperandFile::sums(const Design& design, Mode mode, const Sampling& sampling) const {
  if (sampling.sums.distribution)
    throw InputError{"--distribution and --operands contradict each other"};
  const std::uint64_t columns = table_->columns;
  const std::uint64_t rows = table_->values.size() / columns;
  const auto at = [table = table_, format = design.format](std::uint64_t k) {
    return k < table->values.size() ? nearest_value(format, table->values[k]) : 0;
  };
  const std::uint64_t length =
      sampling.sums.length.value_or(std::min(rows, SumSampling::usual_length));
  if (columns == 2 && length <= rows && !sampling.sums.count) {
    const std::uint64_t count = Range{0, rows}.block_count(length);
    return {make_stimulus(design, Source::all, {mode}),
            {{0, count}},
            fmt::format("all {} in {}, in order, as {} of {}{}", counted(rows, "pair"), name_,
                        counted(count, "sum"), rows % length != 0 ? "up to " : "",
                        counted(length, "product")),
            [=](std::uint64_t index, int column) { return at(2 * index + column); },
            length};
  }
  Population population = sampled_sums(
      design, mode, sampling,
      fmt::format("the {} in {}", counted(rows, columns == 2 ? "pair" : "value"), name_));
  population.own = [=, seed = sampling.seed](std::uint64_t index, int column) {
    if (columns == 2) return at(RandomStream{seed, index}.next() % rows * 2 + column);
    return at(RandomStream{seed, 2 * index + column}.next() % rows);
  };
  return population;
}

bool OperandFile::is_pool_for(const Design& design) const {
  return table_->columns == 1 &&
         operand_columns(design).size() > (design.random_bits > 0 ? 2U : 1U);
}

Population OperandFile::population(const Design& design, Mode mode, Sampling sampling) const {
  if (design.unit->makes_sums) return sums(design, mode, sampling);
  const std::uint64_t samples = sampling.count;
  const std::uint64_t seed = sampling.seed;
  const std::uint64_t rows = table_->values.size() / table_->columns;
  const auto at = [table = table_, format = design.format](std::uint64_t k) {
    return nearest_value(format, table->values[k]);
  };
  Population population{make_stimulus(design, Source::all, {mode}, seed), {{0, rows}}};
  // The file has only values. Stochastic rounding's operand is drawn.
  const int random_bits = design.random_bits;
  const std::size_t columns = population.stimulus.columns - (random_bits > 0 ? 1 : 0);
  if (table_->columns != 1 && table_->columns != columns) {
    throw InputError{"{}: it holds pairs, but {} takes {}", name_, design.unit->name,
                     counted(columns, "column")};
  }
  if (table_->columns == columns) {
    population.description =
        fmt::format("all {} in {}", counted(rows, columns == 1 ? "value" : "pair"), name_);
    population.own = [=](std::uint64_t index, int column) {
      if (std::cmp_less(column, columns)) return at(columns * index + column);
      return RandomStream{seed, index}.next() >> (64 - random_bits);
    };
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
