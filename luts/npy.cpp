#include "luts/npy.hpp"

#include <bit>
#include <boost/algorithm/string/trim.hpp>
#include <cstdint>
#include <string>

#include "axfp/detail/value.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

constexpr std::string_view magic = "\x93NUMPY";

std::uint64_t word_at(std::string_view bytes, std::size_t at, std::size_t size,
                      bool big_endian = false) {
  std::uint64_t word = 0;
  for (std::size_t k = 0; k < size; ++k) {
    word = word << 8 | static_cast<unsigned char>(bytes[at + (big_endian ? k : size - 1 - k)]);
  }
  return word;
}

/// What the header's dictionary has between the first `open` after a key and the next `close`.
std::string_view entry(std::string_view header, std::string_view key, char open, char close) {
  constexpr std::size_t none = std::string_view::npos;
  const std::size_t at = header.find(fmt::format("'{}'", key));
  const std::size_t first = at == none ? none : header.find(open, at + key.size() + 2);
  const std::size_t last = first == none ? none : header.find(close, first + 1);
  if (last == none) throw InputError{"the .npy header has no '{}'", key};
  return header.substr(first + 1, last - first - 1);
}

std::vector<std::uint64_t> shape_of(std::string_view header) {
  std::vector<std::uint64_t> shape;
  for (std::string& extent : split(entry(header, "shape", '(', ')'), ',')) {
    boost::trim(extent);
    if (extent.empty()) continue;
    const auto size = parse_digits(extent, 10);
    if (!size) throw InputError{"the .npy header's shape has '{}'", excerpt(extent)};
    shape.push_back(*size);
  }
  return shape;
}

double widened(Format format, std::uint64_t bits) {
  const Mode exact{Rounding::nearest, Denormals::allow};
  return std::bit_cast<double>(detail::round(fp64, exact, detail::read(format, exact, bits)).bits);
}

struct NpyArray {
  explicit NpyArray(std::string_view bytes) {
    constexpr std::size_t length_at = 8;
    if (bytes.size() < length_at + 4) throw InputError{"the .npy header is cut short"};
    const int version = static_cast<unsigned char>(bytes[magic.size()]);
    if (version < 1 || version > 3)
      throw InputError{".npy version {} is unknown: 1 to 3 are read", version};
    const std::size_t header_at = length_at + (version == 1 ? 2 : 4);
    const std::uint64_t header_size = word_at(bytes, length_at, header_at - length_at);
    if (bytes.size() - header_at < header_size) throw InputError{"the .npy header is cut short"};
    header = bytes.substr(header_at, header_size);
    data = bytes.substr(header_at + header_size);
    if (entry(header, "descr", ':', '\'').find('[') != std::string_view::npos)
      throw InputError{"the array has named fields: save only its numbers, as a plain array"};
    type = entry(header, "descr", '\'', '\'');
  }

  /// A type is a byte order, a kind and a size, as "<f4".
  bool has_type(std::string_view kinds, std::string_view sizes) const {
    constexpr std::size_t none = std::string_view::npos;
    return type.size() == 3 && (type[0] == '<' || type[0] == '>' || type[0] == '|') &&
           kinds.find(type[1]) != none && sizes.find(type[2]) != none;
  }

  /// Nothing unless the type says which floats it holds. Of ml_dtypes' types two do: float8_e5m2 is
  /// its only float, and bfloat16 is void with a byte order, which x.view('V2') does not have.
  std::optional<Format> float_format() const {
    if (type == "<V2") return bf16;
    if (!has_type("f", "1248")) return std::nullopt;
    constexpr Format e5m2{5, 2};
    return item_size() == 1 ? e5m2 : item_size() == 2 ? fp16 : item_size() == 4 ? fp32 : fp64;
  }

  std::size_t item_size() const { return type[2] - '0'; }

  /// Each item's bits through `convert`, row after row.
  template <class Convert>
  auto items(Convert convert) const {
    const std::size_t size = item_size();
    const std::vector<std::uint64_t> shape = shape_of(header);
    double count = 1;  // A double can't overflow here, and is exact for any size that can match.
    for (const std::uint64_t extent : shape) count *= static_cast<double>(extent);
    if (count * static_cast<double>(size) != static_cast<double>(data.size())) {
      throw InputError{"the array's shape needs {:.0f} bytes of data, but the file has {}",
                       count * static_cast<double>(size), data.size()};
    }
    const bool by_column =
        shape.size() == 2 &&
        entry(header, "fortran_order", ':', ',').find("True") != std::string_view::npos;
    std::vector<decltype(convert(0))> values(data.size() / size);
    for (std::size_t k = 0; k < values.size(); ++k) {
      const std::size_t stored = by_column ? k / shape[1] + k % shape[1] * shape[0] : k;
      values[k] = convert(word_at(data, stored * size, size, type[0] == '>'));
    }
    return values;
  }

  std::string_view header;
  std::string_view data;
  std::string_view type;
};

}  // namespace

bool is_npy(std::string_view bytes) { return bytes.starts_with(magic); }

NumberTable parse_npy(std::string_view bytes) {
  const NpyArray array{bytes};
  const std::optional<Format> format = array.float_format();
  if (!format) {
    throw InputError{"the array's type is '{}': save it as float16, float32 or float64",
                     excerpt(array.type)};
  }
  return {array.items([&](std::uint64_t bits) { return widened(*format, bits); }),
          shape_of(array.header)};
}

std::optional<RawArray> parse_raw_npy(std::string_view bytes) {
  const NpyArray array{bytes};
  if (!array.has_type("Viu", "1248") || array.float_format()) return std::nullopt;
  return RawArray{array.items([](std::uint64_t bits) { return bits; }), shape_of(array.header),
                  std::string{array.type}, 8 * static_cast<int>(array.item_size()),
                  array.has_type("iu", "1248")};
}

bool is_integer_npy(std::string_view bytes) { return NpyArray{bytes}.has_type("iu", "1248"); }

IntegerArray parse_integer_npy(std::string_view bytes) {
  if (!is_integer_npy(bytes)) throw InputError{"the array holds no integers"};
  const NpyArray array{bytes};
  const std::size_t unused_bits = 64 - 8 * array.item_size();
  const auto value_of = [&](std::uint64_t bits) {
    if (array.type[1] == 'i') return static_cast<std::int64_t>(bits << unused_bits) >> unused_bits;
    if (bits > INT64_MAX) throw InputError{"the array's entry {} is too large", bits};
    return static_cast<std::int64_t>(bits);
  };
  return {array.items(value_of), shape_of(array.header)};
}

std::string matrix_npy(std::string_view type, std::string_view data, std::size_t rows,
                       std::size_t columns) {
  static_assert(std::endian::native == std::endian::little);
  // With the ten bytes before it, the header ends at a multiple of 64.
  constexpr char header_size = 118;
  const std::string header = fmt::format(
      "{{'descr': '{}', 'fortran_order': False, 'shape': ({}, {}), }}", type, rows, columns);
  std::string bytes = std::string{magic} + std::string{1, 0, header_size, 0};
  bytes += fmt::format("{:<{}}\n", header, header_size - 1);
  return bytes.append(data);
}

}  // namespace axfp
