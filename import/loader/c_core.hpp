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
  /// Without `function`: the only one that fits and that no other calls, or else the one named
  /// `likely_name` or as the file is.
  CCore(const std::filesystem::path& path, const std::optional<std::string>& function,
        const std::string& likely_name);

  /// The file and its own includes, as absolute paths. Only the constructor reads them.
  const std::vector<std::filesystem::path>& files() const;
  /// With its namespaces.
  const std::string& function() const { return function_; }
  const std::array<std::string, 2>& parameters() const { return parameters_; }
  /// 8 if its parameters are bytes. A wider type says nothing about n.
  std::optional<int> evident_bits() const;
  /// Of its result's type. 0 for one that is no plain integer.
  int result_bits() const { return result_bits_; }

  /// "f in core.c".
  std::string name() const;
  /// Whether it may read a file or the environment.
  bool reads_outside() const { return snapshot_.reads_outside(); }
  /// A hash of all else that decides what it computes.
  std::string key() const { return snapshot_.key(function_); }

  /// g(x, y) = function(x, y). It is compiled only the first time, but always run, as it may
  /// read files of its own.
  SharedMultiplier multiplier(MultiplierShape shape, const Cache& cache) const;

 private:
  SharedMultiplier running(MultiplierShape shape, const Cache& cache) const;

  std::filesystem::path path_;
  CSnapshot snapshot_;
  std::string function_;
  std::array<std::string, 2> parameters_;
  /// 0 for one that is no plain integer.
  std::array<int, 2> parameter_bits_{};
  int result_bits_ = 0;
  bool returns_more_ = false;
};

}  // namespace axfp
