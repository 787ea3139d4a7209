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

}  // namespace

bool is_npy(std::string_view bytes) { return bytes.starts_with(magic); }

NumberTable parse_npy(std::string_view bytes) {
  constexpr std::size_t length_at = 8;
  if (bytes.size() < length_at + 4) throw InputError{"the .npy header is cut short"};
  const int version = static_cast<unsigned char>(bytes[magic.size()]);
  if (version < 1 || version > 3)
    throw InputError{".npy version {} is unknown: 1 to 3 are read", version};
  const std::size_t header_at = length_at + (version == 1 ? 2 : 4);
  const std::uint64_t header_size = word_at(bytes, length_at, header_at - length_at);
  if (bytes.size() - header_at < header_size) throw InputError{"the .npy header is cut short"};
  const std::string_view header = bytes.substr(header_at, header_size);
  const std::string_view data = bytes.substr(header_at + header_size);

  const std::string_view type = entry(header, "descr", '\'', '\'');
  if (type.size() != 3 || (type[0] != '<' && type[0] != '>') || type[1] != 'f' ||
      (type[2] != '2' && type[2] != '4' && type[2] != '8')) {
    throw InputError{"the array's type is '{}': save it as float16, float32 or float64",
                     excerpt(type)};
  }
  const std::size_t size = type[2] - '0';
  const Format format = size == 2 ? fp16 : size == 4 ? fp32 : fp64;

  const std::vector<std::uint64_t> shape = shape_of(header);
  double count = 1;  // A double can't overflow here, and is exact for any size that can match.
  for (const std::uint64_t extent : shape) count *= static_cast<double>(extent);
  if (count * static_cast<double>(size) != static_cast<double>(data.size())) {
    throw InputError{"the array's shape needs {:.0f} bytes of data, but the file has {}",
                     count * static_cast<double>(size), data.size()};
  }

  NumberTable table{std::vector<double>(data.size() / size),
                    shape.size() == 2 && shape[1] == 2 ? 2U : 1U, shape};
  const bool by_column =
      shape.size() == 2 &&
      entry(header, "fortran_order", ':', ',').find("True") != std::string_view::npos;
  for (std::size_t k = 0; k < table.values.size(); ++k) {
    const std::size_t stored = by_column ? k / shape[1] + k % shape[1] * shape[0] : k;
    table.values[k] = widened(format, word_at(data, stored * size, size, type[0] == '>'));
  }
  return table;
}

std::string square_npy(const std::vector<float>& values, std::size_t side) {
  static_assert(std::endian::native == std::endian::little);
  // With the ten bytes before it, the header ends at a multiple of 64.
  constexpr char header_size = 118;
  const std::string header =
      fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({0}, {0}), }}", side);
  std::string bytes = std::string{magic} + std::string{1, 0, header_size, 0};
  bytes += fmt::format("{:<{}}\n", header, header_size - 1);
  return bytes.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float));
}

}  // namespace axfp
