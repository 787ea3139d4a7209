#include "sim/verilator/fst_file.hpp"

#include <array>
#include <boost/endian/conversion.hpp>

#include "support/error.hpp"
#include "support/files.hpp"

namespace axfp {

void require_whole_fst(const fs::path& path) {
  std::ifstream file{path, std::ios::binary};
  std::uint64_t end = 0;
  bool has_hierarchy = false;
  // A block starts with its type, and its length without that byte.
  for (std::array<unsigned char, 9> head{};
       file.seekg(static_cast<std::streamoff>(end))
           .read(reinterpret_cast<char*>(head.data()), head.size());) {
    const std::uint64_t length = boost::endian::load_big_u64(&head[1]);
    if (length < 8 || length > fs::file_size(path)) break;
    end += 1 + length;
    has_hierarchy = head[0] == 4 || head[0] == 6 || head[0] == 7;
  }
  if (!has_hierarchy || end != fs::file_size(path)) {
    throw ToolError{"the waveform was cut short: is the disk full?"};
  }
}

}  // namespace axfp
