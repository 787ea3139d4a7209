// Reads signals back from a waveform, so that a diagnosis can compare each stage with the model's.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace axfp {

/// The signals of up to 64 bits in a two-state VCD file, as Verilator writes one.
class VcdFile {
 public:
  struct Sample {
    std::uint64_t value;
    int width;
  };

  explicit VcdFile(const std::filesystem::path& path);

  /// `name` is a dotted path with no range, such as "TOP.axfp_mul.core_q.sig".
  std::optional<int> width(const std::string& name) const;
  std::optional<Sample> sample(const std::string& name, std::uint64_t time) const;

 private:
  struct Signal {
    int width = 0;
    std::map<std::uint64_t, std::uint64_t> changes;
  };

  const Signal* find(const std::string& name) const;

  /// Several names may share one code.
  std::map<std::string, std::string> code_of_name_;
  std::map<std::string, Signal> signal_of_code_;
};

}  // namespace axfp
