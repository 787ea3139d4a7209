#include "luts/table_file.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "axfp/detail/value.hpp"
#include "luts/carry_fraction.hpp"
#include "luts/npy.hpp"
#include "luts/open_tables.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

constexpr std::array all_kinds{TableKind::approxtrain, TableKind::approxtrain_32bit,
                               TableKind::tfapprox, TableKind::readmemh, TableKind::npy};
constexpr std::size_t tfapprox_bytes = 131072;
constexpr int tfapprox_mant = 7;
constexpr int max_byte_mant = 7;

constexpr std::size_t entry_count(int mant) { return std::size_t{1} << 2 * mant; }

/// Where an ApproxTrain entry keeps its fields.
struct EntryLayout {
  int bytes;
  int carry_bit;
  int fraction_bit;

  std::uint32_t pack(CarryFraction entry) const {
    return entry.carry << carry_bit | entry.fraction << fraction_bit;
  }
};

EntryLayout layout_of(TableKind kind, int mant) {
  return kind == TableKind::approxtrain ? EntryLayout{1, 7, 0} : EntryLayout{4, 31, 23 - mant};
}

std::uint32_t little_endian_word(std::string_view bytes, std::size_t index, int size) {
  std::uint32_t word = 0;
  for (int k = 0; k < size; ++k) {
    word |= std::uint32_t{static_cast<unsigned char>(bytes[index * size + k])} << 8 * k;
  }
  return word;
}

void append_little_endian(std::string& bytes, std::uint32_t word, int size) {
  for (int k = 0; k < size; ++k) bytes += static_cast<char>(word >> 8 * k);
}

TableFile parse_tfapprox(std::string_view bytes) {
  std::vector<std::uint16_t> all(tfapprox_bytes / 2);
  std::vector<std::uint32_t> quarter;
  for (std::size_t index = 0; index < all.size(); ++index) {
    all[index] = static_cast<std::uint16_t>(little_endian_word(bytes, index, 2));
    if ((index & 0x8080) == 0x8080) quarter.push_back(all[index]);
  }
  return {TableKind::tfapprox, Table{tfapprox_mant, std::move(quarter)}, std::move(all)};
}

TableKind kind_by_size(std::size_t size, int mant) {
  if (mant < 1 || mant > Table::max_mant) {
    throw InputError{"M = {} is out of range: a table takes 1 to {}", mant, Table::max_mant};
  }
  const std::size_t entries = entry_count(mant);
  if (size == 4 * entries) return TableKind::approxtrain_32bit;
  if (size == entries && mant <= max_byte_mant) return TableKind::approxtrain;
  throw InputError{"wrong size: {}, but a table with M = {} has {}{} (32-bit entries)",
                   counted(size, "byte"), mant,
                   mant <= max_byte_mant ? with_commas(entries) + " (byte entries) or " : "",
                   with_commas(4 * entries)};
}

TableFile parse_approxtrain(std::string_view bytes, int mant) {
  const TableKind kind = kind_by_size(bytes.size(), mant);
  const EntryLayout layout = layout_of(kind, mant);
  const std::uint32_t fraction_mask = (1U << mant) - 1;
  std::vector<std::uint32_t> products(entry_count(mant));
  for (std::size_t index = 0; index < products.size(); ++index) {
    const std::uint32_t word = little_endian_word(bytes, index, layout.bytes);
    const CarryFraction entry{word >> layout.carry_bit,
                              word >> layout.fraction_bit & fraction_mask};
    if (layout.pack(entry) != word) {
      throw InputError{
          "stray bits {:#x} in entry (i = {}, j = {}) at byte {}: this is no {} table with M = {}",
          word ^ layout.pack(entry),
          index >> mant,
          index & fraction_mask,
          index * layout.bytes,
          to_string(kind),
          mant};
    }
    products[index] = to_product(entry, mant);
  }
  return {kind, Table{mant, std::move(products)}, {}};
}

TableFile parse_any_kind(std::string_view bytes, std::optional<int> named,
                         std::optional<int> given) {
  if (bytes.empty()) throw InputError{"the table is empty"};
  if (is_readmemh(bytes) || is_npy(bytes)) {
    TableFile file = is_npy(bytes) ? TableFile{TableKind::npy, parse_npy_table(bytes)}
                                   : TableFile{TableKind::readmemh, parse_readmemh(bytes)};
    if (!given || given == file.table.mant()) return file;
    throw InputError{"the table has M = {}, which --mant {} contradicts", file.table.mant(),
                     *given};
  }
  if (bytes.size() == tfapprox_bytes) {
    if (given && given != tfapprox_mant) {
      throw InputError{"a TFApprox table has M = 7, which --mant {} contradicts", *given};
    }
    return parse_tfapprox(bytes);
  }
  if (named && given && named != given) {
    throw InputError{"the name says M = {}, which --mant {} contradicts", *named, *given};
  }
  if (!named && !given) {
    throw InputError{
        "M is unknown: give it with --mant, or name the file ANYTHING_<M>.bin (it has {}; a "
        "TFApprox table has {})",
        counted(bytes.size(), "byte"), with_commas(tfapprox_bytes)};
  }
  return parse_approxtrain(bytes, named ? *named : *given);
}

}  // namespace

std::string_view to_string(TableKind kind) {
  switch (kind) {
    case TableKind::approxtrain: return "approxtrain";
    case TableKind::approxtrain_32bit: return "approxtrain-32bit";
    case TableKind::tfapprox: return "tfapprox";
    case TableKind::readmemh: return "readmemh";
    default: return "npy";
  }
}

TableKind parse_table_kind(std::string_view text) {
  for (const TableKind kind : all_kinds) {
    if (text == to_string(kind)) return kind;
  }
  throw InputError{
      "unknown kind of table '{}': use approxtrain, approxtrain-32bit, tfapprox, readmemh or npy",
      excerpt(text)};
}

std::optional<int> mant_in_name(const fs::path& path) {
  const std::string stem = path.stem().string();
  const std::size_t underscore = stem.rfind('_');
  if (lower_case(path.extension().string()) != ".bin" || underscore == std::string::npos) {
    return std::nullopt;
  }
  // A longer number is a date or a serial number, and no claim about M.
  const std::string digits = stem.substr(underscore + 1);
  const auto mant = parse_digits(digits, 10);
  if (!mant || digits.size() > 2) return std::nullopt;
  return static_cast<int>(*mant);
}

TableFile parse_table(std::string_view bytes, const fs::path& name, std::optional<int> mant) {
  try {
    return parse_any_kind(bytes, mant_in_name(name), mant);
  } catch (const std::invalid_argument& error) {
    throw InputError{"{}: {}", name.string(), error.what()};
  }
}

TableFile read_table(const fs::path& path, std::optional<int> mant) {
  return parse_table(read_file(path, 64 << 20), path, mant);
}

void require_mant_fits(TableKind kind, int mant) {
  if (mant > Table::max_mant) {
    throw InputError{"M = {} is out of range: a table takes 1 to {}", mant, Table::max_mant};
  }
  if (kind == TableKind::approxtrain && mant > max_byte_mant) {
    throw InputError{
        "M = {} is out of range: an approxtrain table takes 1 to 7; --kind approxtrain-32bit "
        "takes 1 to 11",
        mant};
  }
  if (kind == TableKind::tfapprox && mant != tfapprox_mant) {
    throw InputError{"M = {} is out of range: a tfapprox table takes only 7", mant};
  }
}

Fitted fit_to_approxtrain(const Table& table, std::optional<Rounding> rounding, bool clamp) {
  const int mant = table.mant();
  const std::uint32_t lowest = to_product({0, 0}, mant);
  const std::uint32_t highest = to_product({1, (1U << mant) - 1}, mant);
  std::vector<std::uint32_t> products;
  std::size_t misfits = 0;
  std::size_t rounded = 0;
  std::size_t clamped = 0;
  for (const std::uint32_t product : table.products()) {
    const int dropped = product < 2 * lowest ? mant : mant + 1;
    const auto cut = static_cast<std::uint32_t>(
        detail::round_off(product, dropped, rounding.value_or(Rounding::zero), false) << dropped);
    // Just below 1 the unit keeps one bit more, so only the nearest of those round up to 1.
    const bool is_low = product < lowest &&
                        !(rounding == Rounding::nearest && product + (1U << mant) / 4 >= lowest);
    products.push_back(std::clamp(cut, lowest, highest));
    misfits += products.back() != product ? 1 : 0;
    clamped += is_low || cut > highest ? 1 : 0;
    rounded += !is_low && cut <= highest && cut != product ? 1 : 0;
  }
  const bool needs_rounding = rounded > 0 && !rounding;
  const bool needs_clamp = clamped > 0 && !clamp;
  if (!needs_rounding && !needs_clamp) return {{mant, std::move(products)}, rounded, clamped};
  throw InputError{
      "an ApproxTrain table can't hold {} of these {} products exactly{}{}", with_commas(misfits),
      with_commas(products.size()),
      needs_rounding
          ? fmt::format(
                "; --round nearest or --round zero rounds {} to M + 1 = {} significant bits",
                with_commas(rounded), mant + 1)
          : "",
      needs_clamp ? fmt::format("; --clamp moves {} into its range, [1, 4)", with_commas(clamped))
                  : ""};
}

std::string encode_table(const TableFile& file) {
  const int mant = file.table.mant();
  require_mant_fits(file.kind, mant);
  if (file.kind == TableKind::readmemh) return to_readmemh(file.table);
  if (file.kind == TableKind::npy) return to_npy(file.table);
  std::string bytes;
  if (file.kind == TableKind::tfapprox) {
    for (const std::uint16_t word : file.integer_products) append_little_endian(bytes, word, 2);
    return bytes;
  }

  const EntryLayout layout = layout_of(file.kind, mant);
  const Table fitted = fit_to_approxtrain(file.table, std::nullopt, false).table;
  for (const std::uint32_t product : fitted.products()) {
    append_little_endian(bytes, layout.pack(to_carry_fraction(product, mant).value()),
                         layout.bytes);
  }
  return bytes;
}

}  // namespace axfp
