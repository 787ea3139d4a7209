// A core in C or C++: finds the user's function and its operands' widths, and makes a multiplier of
// it. c_snapshot.hpp compiles it, and c_multiplier.hpp runs it.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "import/loader/c_snapshot.hpp"
#include "luts/multiplier.hpp"
#include "support/cache.hpp"

namespace axfp {

/// A C or C++ function of two integers. Faults in it are InputErrors.
class CCore {
 public:
  /// If no `function` is named, it takes the only one that fits and that no other calls. Failing
  /// that, it takes the one called `likely_name`, or the one with the file's name.
  CCore(const std::filesystem::path& path, const std::optional<std::string>& function,
        const std::string& likely_name);

  /// The file and its includes, less the system's, as absolute paths. Only the constructor reads
  /// them.
  const std::vector<std::filesystem::path>& files() const;
  /// With its namespaces.
  const std::string& function() const { return function_; }
  const std::array<std::string, 2>& parameters() const { return parameters_; }
  /// 8 if its parameters are bytes. A wider type says nothing about n.
  std::optional<int> evident_bits() const;
  /// The width of its result's type, or 0 if that is not a plain integer.
  int result_bits() const { return result_bits_; }

  /// "f in core.c".
  std::string name() const;
  /// Whether it may read a file or the environment.
  bool reads_outside() const { return snapshot_.reads_outside(); }
  /// A hash of everything besides such data that decides what it computes.
  std::string key() const { return snapshot_.key(function_); }

  /// g(x, y) = function(x, y). It is compiled only the first time, but always run, as it may
  /// read data files.
  SharedMultiplier multiplier(MultiplierShape shape, const Cache& cache) const;

 private:
  SharedMultiplier running(MultiplierShape shape, const Cache& cache) const;

  std::filesystem::path path_;
  CSnapshot snapshot_;
  std::string function_;
  std::array<std::string, 2> parameters_;
  /// The width of each parameter's type, or 0 if that is not a plain integer.
  std::array<int, 2> parameter_bits_{};
  int result_bits_ = 0;
  bool returns_more_ = false;
};

}  // namespace axfp
